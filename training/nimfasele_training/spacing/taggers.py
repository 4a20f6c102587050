"""The neural spacing systems. Each maps character classes and the gaps as written to scores for the right gaps."""

from pathlib import Path

import torch
from onnx import TensorProto
from torch import Tensor, nn

from nimfasele.language import encoding
from nimfasele.language.encoding import BREAK, HALF_SPACE, SPACE
from nimfasele_training.convolution import Blocks, HashedTable, Screen
from nimfasele_training.onnx_graph import Graph, value_ranges
from nimfasele_training.pretrained import load_encoder
from nimfasele_training.recipe import System, TrainingError


class SpacingNetwork(nn.Module):
    """The bundled kind: characters and hashed n-grams under dilated convolutions."""

    def __init__(self, system: System) -> None:
        super().__init__()
        self.reach = encoding.NGRAM_REACH + sum(system.dilations)
        self.chars = nn.Embedding(encoding.CLASS_COUNT * 4, system.width)
        self.grams = HashedTable(encoding.TABLE_ROWS, system)
        self.mix = nn.Linear(system.table_width * encoding.NGRAM_ORDERS, system.width)
        self.blocks = Blocks(system)
        self.norm = nn.LayerNorm(system.width)
        self.head = nn.Linear(system.width, 3)

    def forward(self, classes: Tensor, gaps: Tensor) -> Tensor:
        scores: Tensor = self.head(self.norm(self.blocks(self._embedded(classes, gaps))))
        return scores

    def early_taps(self, classes: Tensor, gaps: Tensor) -> Tensor:
        """What a screen reads: the input of the second block."""
        first, second, *_ = self.blocks.each
        return second.taps(first(self._embedded(classes, gaps)))

    def export(self, screen: Screen, classes: Tensor, gaps: Tensor, path: Path) -> None:
        """The sample sets the int8 scales."""
        if self.reach > encoding.REACH:
            raise TrainingError(f"the student sees {self.reach} characters each way; the engine pads {encoding.REACH}")
        graph = Graph(value_ranges(lambda: (self(classes, gaps), screen(self.early_taps(classes, gaps))), self, screen))
        symbols = graph.embedding(graph.input("symbols"), self.chars)
        ngrams = graph.hashed_features(graph.input("rows", encoding.NGRAM_ORDERS), self.grams, self.mix)
        states = graph.block(graph.node("Add", symbols, ngrams), self.blocks.each[0])
        at, states = graph.screened_blocks(
            states, self.blocks.each[1:], screen, graph.input("bars", kind=TensorProto.FLOAT)
        )
        graph.save(path, graph.node("Softmax", graph.head(states, self.norm, self.head)), encoding.FEATURES, at)

    def _embedded(self, classes: Tensor, gaps: Tensor) -> Tensor:
        padded = nn.functional.pad(classes, (encoding.NGRAM_REACH, encoding.NGRAM_REACH), value=BREAK)
        states: Tensor = self.mix(self.grams(torch.stack(encoding.table_rows(padded), -1))) + self.chars(
            classes * 4 + gaps
        )
        return states


class CharacterTransformer(nn.Module):
    """The paper's BERT: a token for each character and for each written gap. Only characters are scored."""

    def __init__(self, system: System) -> None:
        super().__init__()
        self.tokenizer, self.encoder = load_encoder(system.encoder)
        self.dropout = nn.Dropout(system.dropout)
        self.head = nn.Linear(self.encoder.config.hidden_size, 3)
        names = encoding.CHARACTER_OF | {BREAK: self.tokenizer.sep_token}
        characters = [self._token(names.get(number, "*")) for number in range(encoding.CLASS_COUNT)]
        # Tokenizers drop both separators, so two marks that the encoding never yields stand for them.
        self.tokens: Tensor
        self.register_buffer("tokens", torch.tensor([*characters, self._token("|"), self._token("^")]), False)

    def forward(self, classes: Tensor, gaps: Tensor) -> Tensor:
        separated = (gaps == SPACE) | (gaps == HALF_SPACE)
        after = (1 + separated.long()).cumsum(1)
        places = after - separated.long()
        tokens = classes.new_full((len(classes), int(after.max()) + 1), self.tokenizer.pad_token_id)
        tokens[:, 0] = self.tokenizer.cls_token_id
        tokens.scatter_(1, after, self.tokens[encoding.CLASS_COUNT + (gaps == HALF_SPACE).long()])
        tokens.scatter_(1, places, self.tokens[classes])
        states = self.encoder(tokens, attention_mask=tokens != self.tokenizer.pad_token_id).last_hidden_state
        scores: Tensor = self.head(self.dropout(states.take_along_dim(places[..., None], 1)))
        return scores

    def _token(self, text: str) -> int:
        pieces: list[int] = self.tokenizer(text, add_special_tokens=False).input_ids
        return pieces[-1] if pieces else int(self.tokenizer.unk_token_id)
