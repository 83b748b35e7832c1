"""A tiny random encoder of CamemBERT's architecture, made with no hub, for tests that train."""

import string

SPECIAL_PIECES = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
CHARACTERS = string.ascii_letters + string.digits + string.punctuation + "àâçéèêëîïôùûüœÀÉÈÎ’«»"
WORDS = "je veux aller de à un train pour le la demain Paris Lyon Lille Metz Marie Paul"


def save_tiny_encoder(folder):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import CamembertConfig, CamembertModel, PreTrainedTokenizerFast

    pieces = [*SPECIAL_PIECES.values(), "▁", *CHARACTERS, *(f"▁{word}" for word in WORDS.split())]
    unigram = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    unigram.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    unigram.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)])
    # With CamembertTokenizer, spacy-transformers would want a SentencePiece file too.
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=unigram, model_max_length=512, **SPECIAL_PIECES)
    config = CamembertConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=514,
        type_vocab_size=1,
        pad_token_id=tokenizer.pad_token_id,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        CamembertModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
