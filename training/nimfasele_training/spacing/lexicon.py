"""What the word lists know: words, names, parts of speech and verb forms."""

import re
from dataclasses import dataclass
from itertools import product

from nimfasele.text import characters as ch
from nimfasele_training.corpus import fold
from nimfasele_training.job import Job, read_lines

WORD = re.compile(f"[{ch.LETTERS}{ch.ALL_MARKS}{ch.ZWNJ}]+")
_IDLE_ZWNJ = re.compile(f"{ch.ZWNJ}(?<=[{ch.NON_JOINERS}].)")

_ENDINGS = ("م", "ی", "د", "ه", "یم", "ید", "ین", "ند", "ن")
_OBJECTS = ("ش", "ت", "شون", "تون")
# Present stems that speech shortens or changes. The one-letter stems take no object clitic.
_SPOKEN_STEMS = "ر د ش گ دون تون خون مون رسون شین ذار زار سوزون ترسون چسبون پرون گردون خواب".split()
_SPOKEN_PAST_STEMS = "دونست تونست خوند موند رسوند ذاشت زاشت خاست".split()
_SPOKEN_WANT = ("م", "ی", "د", "یم", "ین", "یین", "ییم", "ید", "ن")


@dataclass(frozen=True)
class Lexicon:
    words: frozenset[str]
    names: list[str]
    everyday: list[str]
    nouns: list[str]
    adjectives: list[str]
    # What may follow می.
    verbs: frozenset[str]
    spoken_verbs: list[str]


def without_idle_zwnj(text: str) -> str:
    return _IDLE_ZWNJ.sub("", text)


def read_lexicon(job: Job) -> Lexicon:
    def rows(name: str) -> list[list[str]]:
        lines = (line for path in job.data.glob(f"words/{name}.txt*") for line in read_lines(path))
        return [[without_idle_zwnj(fold(cell)) for cell in line.split("\t")] for line in lines]

    def words(*names: str) -> list[str]:
        return [row[0] for name in names for row in rows(name) if WORD.fullmatch(row[0])]

    tagged = [row for row in rows("lilak") if len(row) > 2 and WORD.fullmatch(row[0])]
    describing = {row[0] for row in tagged if row[2] in ("adjective", "adverb")}
    listed = words("lilak", "lilak_users", "shekar_compounds", "shekar_vocab", "fawiki_common_words")
    stems = {stem for row in rows("shekar_verbs") for stem in row[0].split(",") if stem}
    spoken = _conjugated([*_SPOKEN_STEMS, *_SPOKEN_PAST_STEMS]) | set(
        map("".join, product(("خوا", "خا"), _SPOKEN_WANT))
    )
    prefixed = {word[3:] for word in listed if word.startswith("می" + ch.ZWNJ) and ch.ZWNJ not in word[3:]}
    return Lexicon(
        words=frozenset(listed),
        names=words("fawiki_title_words"),
        everyday=words("wordfreq"),
        nouns=sorted({row[0] for row in tagged if row[2] == "noun_singular"} - describing),
        adjectives=sorted({row[0] for row in tagged if row[2] == "adjective"}),
        verbs=frozenset(_conjugated(sorted(stems)) | spoken | prefixed),
        spoken_verbs=sorted(spoken),
    )


def _conjugated(stems: list[str]) -> set[str]:
    forms = {stem + ending for stem, ending in product(stems, _ENDINGS)}
    forms |= {stem for stem in stems if len(stem) > 1 and stem[-1] in "دت"}
    return forms | {stem + "".join(rest) for stem, *rest in product(stems, "مین", _OBJECTS) if len(stem) > 1}
