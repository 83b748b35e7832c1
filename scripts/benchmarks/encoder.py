"""An encoder of CamemBERT's shape, as a pipe. Its weights are random, which does not change its speed."""

from collections.abc import Iterable, Iterator

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from torch.nn.utils.rnn import pad_sequence
from transformers import CamembertConfig, CamembertModel

from fr_trajet import EMBEDDED_PIPELINE
from fr_trajet.tagging.features import PADDING, PIECES_PER_WORD, Featurizer, as_array, split_words

VOCABULARY, MAX_PIECES, CLOSING = 32_005, 512, 2
SENTENCES_PER_BATCH = 8


@Language.factory("benchmark_encoder")
class Encoder:
    def __init__(self, nlp: Language, name: str) -> None:
        shape = {"num_hidden_layers": 12, "hidden_size": 768, "num_attention_heads": 12, "intermediate_size": 3072}
        config = CamembertConfig.from_dict(
            shape | {"vocab_size": VOCABULARY, "max_position_embeddings": MAX_PIECES + 2, "pad_token_id": PADDING}
        )
        self._model = CamembertModel(config, add_pooling_layer=False).eval()
        self._featurizer = Featurizer.from_bytes((EMBEDDED_PIPELINE / "trip_tagger" / "featurizer").read_bytes())

    def __call__(self, doc: Doc) -> Doc:
        self._encode([self.pieces(doc.text)])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            # Sorted by length, so that little time goes to padding.
            for alike in minibatch(sorted((self.pieces(doc.text) for doc in batch), key=len), SENTENCES_PER_BATCH):
                self._encode(alike)
            yield from batch

    def pieces(self, text: str) -> torch.Tensor:
        """The subwords of the embedded model's SentencePiece vocabulary, between an opening and a closing one."""
        words = split_words(text)
        ids = as_array([self._featurizer(words.texts, words.gaps)])[:, :PIECES_PER_WORD]
        return torch.tensor([*ids[ids != PADDING][: MAX_PIECES - 1].tolist(), CLOSING]) % VOCABULARY

    def _encode(self, sentences: list[torch.Tensor]) -> None:
        ids = pad_sequence(sentences, batch_first=True, padding_value=PADDING)
        with torch.inference_mode():
            self._model(input_ids=ids, attention_mask=ids != PADDING)


def encoder_pipeline() -> Language:
    nlp = spacy.blank("fr_trajet")
    nlp.add_pipe("benchmark_encoder")
    return nlp
