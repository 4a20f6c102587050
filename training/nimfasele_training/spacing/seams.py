"""Marks what kind of seam each gap is. That decides how writers get it wrong and which answers are right."""

import re
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nimfasele.language import encoding, morphology
from nimfasele.text.characters import NON_JOINERS, ZWNJ
from nimfasele_training.spacing.cleaning import FUNCTION_WORDS, OFTEN_BOUND, SECOND, Usage
from nimfasele_training.spacing.lexicon import WORD


class Seam(IntEnum):
    PLAIN = 0
    JOINED_SUFFIX = 1  # کار|ها
    TIED_AFFIX = 2  # می|رود
    CHANCE = 3  # a simple word that happens to fall into two words
    FUSED = 4  # کتاب|خانه: a half-space would be right too
    FUNCTION_WORD = 5  # a space that is easily lost, as in و|او
    LOOSE = 6  # سیستم|عامل: two free words, mostly tied, so a space is only doubtful
    EITHER = 7  # writers use both a space and a half-space
    UNSURE = 8  # perhaps a slip of the corpus


_TOKEN = re.compile(f"{WORD.pattern}|[^ ]")
_is_suffix = re.compile(f"{morphology.PLURAL}|تر|تری|ترین|[شتم](?:ان|ون)").fullmatch
_is_prefix = re.compile(f"{morphology.VERB_PREFIX}|بی|هم|آن|این").fullmatch


class SeamMarker:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._inside = cache(self._seams_inside)

    def mark(self, text: str) -> NDArray[np.uint8]:
        """A seam for the gap after each character that `encoding.encode` keeps."""
        seams = bytearray()
        tokens = _TOKEN.findall(text)
        for token, following in zip(tokens, [*tokens[1:], "\n"], strict=True):
            if inside := self._inside(token):
                seams += inside
                seams[-1] = self._between(token, following)
        return np.frombuffer(seams, np.uint8)

    def _between(self, word: str, following: str) -> Seam:
        usage, pair = self._usage, (word.rpartition(ZWNJ)[2], following.partition(ZWNJ)[0])
        if usage.is_solid(pair):
            return Seam.UNSURE
        if word in FUNCTION_WORDS or following in FUNCTION_WORDS:
            hides = word[-1] in NON_JOINERS or word in ("این", "آن", "یک") or following in ("را", "که", "رو")
            return Seam.FUNCTION_WORD if hides else Seam.PLAIN
        if pair in usage.tied or pair in usage.listed:
            if not usage.is_free(pair):
                return Seam.UNSURE
            return Seam.EITHER if usage.tied[pair] >= 0.15 * usage.spaced[pair] else Seam.PLAIN
        return Seam.UNSURE if usage.binding(pair[1], SECOND) > OFTEN_BOUND else Seam.PLAIN

    def _seams_inside(self, word: str) -> bytes:
        if not WORD.fullmatch(word):
            return bytes(len(encoding.encode(word).classes))
        parts, seams = word.split(ZWNJ), bytearray()
        for part, following in zip(parts, [*parts[1:], ""], strict=True):
            if part:
                seams += bytes(self._joined(part[:cut], part[cut:]) for cut in range(1, len(part)))
                seams.append(self._tied(part, following) if following else Seam.PLAIN)
        return bytes(seams)

    def _joined(self, left: str, right: str) -> Seam:
        count = self._usage.words
        if min(len(left), len(right)) < 2:
            return Seam.PLAIN
        if _is_suffix(right) and count[left] >= 3 and (left[-1] in NON_JOINERS or count[left] > count[left + right]):
            return Seam.JOINED_SUFFIX
        if self._usage.tied[left, right] >= 2 or (left, right) in self._usage.listed:
            return Seam.FUSED
        if min(count[left], count[right]) >= 20:
            return Seam.FUSED if min(len(left), len(right)) >= 3 else Seam.CHANCE
        # A compound whose first part never joins is written solid, and often split.
        is_stem = len(left) > 2 and left[-1] in NON_JOINERS and count[left] >= 20
        return Seam.FUSED if is_stem and self._usage.binding(right, SECOND) > OFTEN_BOUND else Seam.PLAIN

    def _tied(self, left: str, right: str) -> Seam:
        if _is_prefix(left) or (_is_suffix(right) and not left.endswith("ه")):
            return Seam.TIED_AFFIX
        are_words = min(self._usage.words[left], self._usage.words[right]) >= 20 and not morphology.is_suffix(right)
        if not are_words or not self._usage.is_free((left, right)):
            return Seam.PLAIN
        return Seam.LOOSE if self._usage.tied[left, right] >= self._usage.spaced[left, right] else Seam.EITHER
