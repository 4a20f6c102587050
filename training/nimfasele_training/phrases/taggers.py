"""The phrase taggers: three ways to turn words into vectors, under one head."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from nimfasele.language.phrases import encoding
from nimfasele.language.phrases.crf import Crf
from nimfasele.language.phrases.encoding import PARTS_OF_SPEECH, UNKNOWN_PART
from nimfasele.text.words import bare
from nimfasele_training.convolution import Blocks, HashedTable
from nimfasele_training.job import DEVICE
from nimfasele_training.onnx_graph import Graph, value_ranges
from nimfasele_training.phrases.sentences import TAGS, Sentence
from nimfasele_training.pretrained import load_encoder
from nimfasele_training.recipe import System, TrainingError

Words = Sequence[Sequence[str]]
LSTM_WIDTH, LSTM_GROUP = 256, 32
UNLIKELY = -6.0
PIECES_PER_WORD = 4
# Longer sentences are cut: at four pieces a word, this fits an encoder's 512 positions.
LONGEST_SENTENCE = 110


class BiLstm(nn.Module):
    """Runs sentences of about one length together. On a processor, torch's packed sequences are many times slower."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.forwards, self.backwards = (nn.LSTM(width, LSTM_WIDTH, batch_first=True) for _ in range(2))

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """Shape: all the words of the sentences, twice `LSTM_WIDTH`. The same is given, at any width."""
        firsts, states, order = lengths.cumsum(0) - lengths, [], []
        for group in lengths.argsort().split(LSTM_GROUP):
            places = torch.arange(int(lengths[group].max()), device=DEVICE)
            filled = places < lengths[group, None]
            rows = (firsts[group, None] + places) * filled
            mirrored = (lengths[group, None] - 1 - places).clamp(min=0)[..., None]
            own = nn.functional.embedding(rows, vectors)
            back = self.backwards(own.take_along_dim(mirrored, 1))[0].take_along_dim(mirrored, 1)
            states.append(torch.cat([self.forwards(own)[0], back], -1)[filled])
            order.append(rows[filled])
        return torch.cat(states)[torch.cat(order).argsort()]


class Tagger(nn.Module):
    """Scores each word's tag and part of speech, from the vectors of a subclass."""

    def __init__(self, system: System, width: int) -> None:
        super().__init__()
        self.part_of_speech_weight, self.teacher_share = system.part_of_speech_weight, system.teacher_share
        self.lstm = BiLstm(width) if system.head == "bilstm-crf" else None
        self.head = nn.Linear(2 * LSTM_WIDTH if self.lstm else width, len(TAGS) + len(PARTS_OF_SPEECH))
        self.crf = None if system.head == "dense" else CRF(len(TAGS), batch_first=True)

    def vectors(self, sentences: Words) -> Tensor:
        """A row for each word of all the sentences."""
        raise NotImplementedError

    def forward(self, sentences: Words) -> tuple[Tensor, Tensor, Tensor]:
        """Tag scores, part-of-speech scores, and which positions hold a word."""
        vectors, filled = self.vectors(sentences), _filled(sentences)
        by_word = self.head(self.lstm(vectors, filled.sum(1)) if self.lstm else vectors).float()
        scores = by_word.new_zeros(*filled.shape, by_word.shape[1]).masked_scatter(filled[..., None], by_word)
        return scores[..., : len(TAGS)], scores[..., len(TAGS) :], filled

    def loss(self, batch: Sequence[Sentence], advisers: Sequence["Tagger"] = ()) -> Tensor:
        """With advisers, `teacher_share` of it is for straying from their mean scores, which also hold their doubts."""
        sentences = [sentence.words for sentence in batch]
        tag_scores, part_scores, filled = self(sentences)
        loss = self._label_loss(batch, tag_scores, part_scores, filled)
        if not advisers:
            return loss
        with torch.no_grad():
            advice = [adviser(sentences)[:2] for adviser in advisers]
        tag_loss, part_loss = (
            nn.functional.cross_entropy(scores[filled], torch.stack(advised).mean(0)[filled].softmax(-1))
            for scores, *advised in zip((tag_scores, part_scores), *advice, strict=True)
        )
        return loss.lerp(tag_loss + self.part_of_speech_weight * part_loss, self.teacher_share)

    def _label_loss(self, batch: Sequence[Sentence], tag_scores: Tensor, part_scores: Tensor, filled: Tensor) -> Tensor:
        tags, parts = padded([s.tags for s in batch], 0), padded([s.parts for s in batch], UNKNOWN_PART)
        if self.crf:
            tag_loss: Tensor = -self.crf(tag_scores, tags, filled, reduction="token_mean")
        else:
            tag_loss = nn.functional.cross_entropy(tag_scores[filled], tags[filled])
        part_loss = nn.functional.cross_entropy(part_scores.mT, parts, ignore_index=UNKNOWN_PART, reduction="sum")
        return tag_loss + self.part_of_speech_weight * part_loss / int(filled.sum())

    @torch.no_grad()
    def tag(self, sentences: Words) -> list[Sentence]:
        tag_scores, part_scores, filled = self(sentences)
        tags = self.crf.decode(tag_scores, filled) if self.crf else tag_scores.argmax(-1).tolist()
        parts = part_scores.argmax(-1)
        if not self.part_of_speech_weight:
            parts.fill_(UNKNOWN_PART)
        return [
            Sentence(words, own_tags[: len(words)], own_parts[: len(words)])
            for words, own_tags, own_parts in zip(sentences, tags, parts.tolist(), strict=True)
        ]


class PhraseNetwork(Tagger):
    """The bundled kind: hashed word features under dilated convolutions."""

    def __init__(self, system: System) -> None:
        super().__init__(system, system.width)
        self.reach = sum(system.dilations)
        self.words = HashedTable(encoding.ROWS, system)
        self.mix = nn.Linear(system.table_width * encoding.ROWS_PER_WORD, system.width)
        self.blocks = Blocks(system)
        self.norm = nn.LayerNorm(system.width)
        if self.crf:
            # A phrase never starts with an inside tag. A checkpoint that is right without a CRF would not teach that.
            self.crf.start_transitions.data[encoding.INSIDE] = UNLIKELY
            self.crf.transitions.data[encoding.OUTSIDE, encoding.INSIDE] = UNLIKELY

    def vectors(self, sentences: Words) -> Tensor:
        rows = torch.tensor(encoding.encode(sentences), device=DEVICE)
        filled = rows[:, 0] > 0
        states = self.mix(self.words(rows[filled]))
        for block in self.blocks.each:
            states = block(states, filled)
        vectors: Tensor = self.norm(states)
        return vectors

    def export(self, sample: Words, path: Path) -> None:
        """The sample sets the int8 scales."""
        if not self.crf or self.lstm or self.reach > encoding.REACH:
            raise TrainingError(f'the engine needs head = "crf", and dilations that add up to {encoding.REACH} at most')
        graph = Graph(value_ranges(lambda: self(sample), self))
        rows = graph.input("rows", encoding.ROWS_PER_WORD)
        filled = graph.filled(rows)
        words = graph.hashed_features(graph.node("Gather", rows, filled.places), self.words, self.mix)
        scores = graph.head(graph.blocks_among(words, self.blocks.each, filled), self.norm, self.head)
        crf = Crf(self.crf.start_transitions.tolist(), self.crf.end_transitions.tolist(), self.crf.transitions.tolist())
        graph.save(path, graph.spread(scores, filled), encoding.FEATURES, crf=json.dumps(crf._asdict()))


class TransformerTagger(Tagger):
    """Any Hugging Face encoder. A word's vector is that of its first piece."""

    def __init__(self, system: System) -> None:
        tokenizer, encoder = load_encoder(system.encoder)
        super().__init__(system, encoder.config.hidden_size)
        self.tokenizer, self.encoder = tokenizer, encoder
        self.dropout = nn.Dropout(system.dropout)

    def vectors(self, sentences: Words) -> Tensor:
        rows, firsts = zip(*map(self._pieces, sentences), strict=True)
        pieces = padded(rows, self.tokenizer.pad_token_id)
        states = self.encoder(pieces, attention_mask=pieces != self.tokenizer.pad_token_id).last_hidden_state
        vectors: Tensor = self.dropout(states.take_along_dim(padded(firsts, 0)[..., None], 1))
        return vectors[_filled(sentences)]

    def _pieces(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        pieces, firsts = [self.tokenizer.cls_token_id], []
        for own in self.tokenizer([bare(word) for word in words], add_special_tokens=False).input_ids:
            firsts.append(len(pieces))
            pieces += own[:PIECES_PER_WORD] or [self.tokenizer.unk_token_id]
        return [*pieces, self.tokenizer.sep_token_id], firsts


class Word2VecTagger(Tagger):
    """Frozen word2vec vectors of a word and its two neighbours."""

    def __init__(self, system: System, vectors: Path) -> None:
        super().__init__(system, 3 * system.width)
        words, table = torch.load(vectors)
        self.numbers = {word: number for number, word in enumerate(words, 1)}
        self.table = nn.Embedding.from_pretrained(nn.functional.pad(table, (0, 0, 1, 0)))

    def vectors(self, sentences: Words) -> Tensor:
        numbers = [[0, *(self.numbers.get(bare(word), 0) for word in words), 0] for words in sentences]
        vectors: Tensor = self.table(padded(numbers, 0).unfold(1, 3, 1))
        return vectors.flatten(2)[_filled(sentences)]


def train_word2vec(sentences: Words, width: int, seed: int, path: Path) -> None:
    from gensim.models import Word2Vec  # slow to import, and one recipe needs it

    corpus = [[bare(word) for word in words] for words in sentences]
    vectors = Word2Vec(corpus, vector_size=width, min_count=2, seed=seed, workers=1).wv
    torch.save((vectors.index_to_key, torch.tensor(vectors.vectors)), path)


def _filled(sentences: Words) -> Tensor:
    return padded([[1] * len(words) for words in sentences], 0).bool()


def padded(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler).to(DEVICE)
