"""Loads a Hugging Face encoder, by name or from a folder."""

from typing import Any

from nimfasele_training.recipe import TrainingError


def load_encoder(name: str) -> tuple[Any, Any]:
    """The tokenizer and the encoder."""
    from transformers import AutoModel, AutoTokenizer  # slow to import, and most recipes do without

    try:
        tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    except OSError as error:
        raise TrainingError(f"cannot load the encoder {name}: {error}") from error
    # The vocabulary is half the weights or more, and a short run touches little of it.
    encoder.get_input_embeddings().requires_grad_(False)
    return tokenizer, encoder
