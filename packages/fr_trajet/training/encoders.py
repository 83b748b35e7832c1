"""Fetch a pre-trained encoder, and trim a multilingual vocabulary to French."""

import json
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy_lookups_data
import torch
from spacy.util import load_language_data
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from ..errors import TrajetError

MAX_PIECES = 36_000
_CAPITALISED = re.compile("▁[A-Z][a-z]{2,}")


def fetch_encoder(name: str, var: str) -> tuple[Any, Any]:
    """`var` is the project variable that named the encoder."""
    try:
        return AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise TrajetError(
            f"Could not load the encoder {name!r}: {str(error).splitlines()[0]}\n"
            f"Name another model or a folder with --vars.{var}, such as FacebookAI/xlm-roberta-base."
        ) from None


def position_vectors(embeddings: Any) -> torch.Tensor:
    """What an encoder adds to the piece at each position of a text."""
    # RoBERTa's family counts positions from after the padding's number.
    first = getattr(embeddings, "padding_idx", -1) + 1
    return embeddings.position_embeddings.weight[first:] + embeddings.token_type_embeddings.weight[0]


def save_for_french(tokenizer: Any, model: Any, texts: Iterable[str], output: Path) -> None:
    """Keep the pieces that French and these texts use. In a multilingual model the rest is most of the weights."""
    spec = json.loads(tokenizer.backend_tokenizer.to_str())
    if len(tokenizer) > MAX_PIECES and spec["model"]["type"] == "Unigram":
        kept = _french_pieces(tokenizer, spec["model"]["vocab"], texts)
        new_id = {old: new for new, old in enumerate(kept)}
        spec["model"] |= {"vocab": [spec["model"]["vocab"][i] for i in kept], "unk_id": new_id[spec["model"]["unk_id"]]}
        for token in spec["added_tokens"]:
            token["id"] = new_id[token["id"]]
        model.set_input_embeddings(torch.nn.Embedding.from_pretrained(model.get_input_embeddings().weight[kept], False))
        model.config.vocab_size = len(kept)
    # The plain class needs no SentencePiece file beside it.
    PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(spec)),
        model_max_length=tokenizer.model_max_length,
        **tokenizer.special_tokens_map,
    ).save_pretrained(output)
    model.save_pretrained(output)


def _french_pieces(tokenizer: Any, vocab: list[tuple[str, float]], texts: Iterable[str]) -> list[int]:
    forms = load_language_data(spacy_lookups_data.fr["lemma_lookup"])
    french = sorted({*forms, *(word for text in texts for word in text.split())})
    encodings = tokenizer.backend_tokenizer.encode_batch(french, add_special_tokens=False)
    counts = Counter(piece for encoding in encodings for piece in encoding.ids)
    # The special tokens open the vocabulary, so they keep the numbers that the tokenizer's template gives them.
    needed = {*tokenizer.all_special_ids, *(i for i, (piece, _) in enumerate(vocab) if _is_latin_character(piece))}
    ranked = sorted(counts.keys() - needed, key=lambda i: (-vocab[i][1] - math.log(counts[i]), i))
    # Any room left goes to the commonest other capitalised words, which are mostly names.
    words = [i for i, (piece, _) in enumerate(vocab) if i not in counts and _CAPITALISED.fullmatch(piece)]
    ranked += sorted(set(words) - needed, key=lambda i: (-vocab[i][1], i))
    return sorted([*needed, *ranked[: MAX_PIECES - len(needed)]])


def _is_latin_character(piece: str) -> bool:
    character = piece.removeprefix("▁") or piece
    return len(character) == 1 and (character.isascii() or unicodedata.name(character, "").startswith("LATIN"))
