"""Tagged sentences, and the two kinds of file that hold them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, groupby
from pathlib import Path
from typing import NamedTuple

from nimfasele.language.phrases.encoding import PARTS_OF_SPEECH, UNKNOWN_PART
from nimfasele_training.corpus import letters_of
from nimfasele_training.job import read_lines
from nimfasele_training.recipe import TrainingError

TAGS = ("O", "B-NP", "I-NP")
_FIRST_CODE = ord("0")


class Sentence(NamedTuple):
    words: Sequence[str]
    tags: Sequence[int]
    parts: Sequence[int]


def part_number(name: str) -> int:
    return PARTS_OF_SPEECH.index(name) if name in PARTS_OF_SPEECH else UNKNOWN_PART


def paragraphs(path: Path) -> Iterator[list[list[str]]]:
    """The runs of tab-separated rows between blank lines."""
    for filled, lines in groupby(read_lines(path), bool):
        if filled:
            yield [line.split("\t") for line in lines]


def read_gold(path: Path) -> list[Sentence]:
    """A word a line (form, part of speech, tag), with a blank line after each sentence."""
    return [
        Sentence([row[0] for row in rows], [TAGS.index(row[2]) for row in rows], [part_number(row[1]) for row in rows])
        for rows in paragraphs(path)
    ]


def write_gold(path: Path, sentences: Iterable[Sentence]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for sentence in sentences:
            for word, tag, part in zip(*sentence, strict=True):
                file.write(f"{word}\t{PARTS_OF_SPEECH[part]}\t{TAGS[tag]}\n")
            file.write("\n")


class Silver:
    """Model-labelled text: a sentence a line, and beside it a line of codes, 48 + tag + 3 × part of speech."""

    def __init__(self, files: Iterable[tuple[Path, Path]], is_tested: Callable[[str], bool]) -> None:
        lines, codes = [], []
        for text, labels in files:
            lines += read_lines(text)
            codes += read_lines(labels)
            if len(lines) != len(codes):
                raise TrainingError(f"{text} and {labels} differ in their number of lines")
        kept = [not is_tested(letters_of(line)) for line in lines]
        self.lines, self.codes = list(compress(lines, kept)), list(compress(codes, kept))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> Sentence:
        codes = [ord(code) - _FIRST_CODE for code in self.codes[index]]
        return Sentence(self.lines[index].split(" "), [code % 3 for code in codes], [code // 3 for code in codes])


def silver_codes(sentence: Sentence) -> str:
    return "".join(chr(_FIRST_CODE + tag + 3 * part) for tag, part in zip(sentence.tags, sentence.parts, strict=True))
