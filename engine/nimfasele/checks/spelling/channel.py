"""A noisy channel: it finds the tokens that another word would explain nearly as well. The trees see only those."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimfasele.checks.spelling.letters import LONGEST, PLAIN, POWERS, Letters
from nimfasele.checks.spelling.lexicon import Lexicon, Numbers, ranks
from nimfasele.checks.spelling.slips import Slips, find_slips
from nimfasele.checks.spelling.tokens import Links, Tokens, Words
from nimfasele.language.parts import Hashes, Indices
from nimfasele.language.usage import COUNTS

# A token is a suspect if the log of the odds for its best candidate is above this.
LEAST_ODDS = -6.5
MOST_CANDIDATES = 8
# The two pairs that a word stands in are not independent, so each counts for less than in full.
_CONTEXT_WEIGHT = 0.8
# Few candidates fit their neighbours better than this, so one that would need more is not looked up.
_BEST_FIT = 8.0
# A word that stands in two pairs of this count is taken to be right, unless it has mostly been judged wrong.
_FAMILIAR_PAIR = 4.5
# The share of running words that the counts have never met.
_NEW_WORDS = 0.01


class Suspects(NamedTuple):
    """A row for each suspect token."""

    at: Indices
    letters: Letters
    plain_hashes: Hashes
    # The count of its entry in the vocabulary, which is blind to hamzas and half-spaces.
    entry_counts: Numbers
    # The log of the chance of each of its letters, and of its end.
    letter_chances: Numbers
    # Its row of the lexicon's verdicts.
    verdicts: Numbers
    # Those of `Links`, each to the left and to the right.
    links: Numbers
    # How many words lie one slip away.
    rival_counts: Indices

    def take(self, rows: Indices) -> "Suspects":
        return Suspects._make(column[rows] for column in self)


class Candidates(NamedTuple):
    """A row for each word that a suspect may stand for: suspect by suspect, and the likeliest first."""

    suspects: Indices
    slips: Slips
    first_parts: Words
    last_parts: Words
    links: Numbers
    # The log of how much likelier it is than the word as written.
    odds: Numbers

    def take(self, rows: Indices) -> "Candidates":
        return Candidates(
            self.suspects[rows],
            self.slips.take(rows),
            self.first_parts.take(rows),
            self.last_parts.take(rows),
            self.links[rows],
            self.odds[rows],
        )


def find_suspects(tokens: Tokens, wanted: NDArray[np.bool_] | None = None) -> tuple[Suspects, Candidates] | None:
    """Among the `wanted` tokens, or all. Every suspect has a candidate."""
    is_checked = tokens.is_word & (tokens.lengths > 1) & (tokens.lengths <= LONGEST)
    at = np.flatnonzero(is_checked if wanted is None else is_checked & wanted)
    if not len(at) or not (found := _unfamiliar(tokens, at)):
        return None
    suspects, candidates = found[0], _candidates(tokens, *found)
    owners, odds = candidates.suspects, candidates.odds
    is_suspect = np.bincount(owners, odds > LEAST_ODDS, len(suspects.at)) > 0
    if not is_suspect.any():
        return None
    rows = np.flatnonzero(is_suspect[owners])
    rows = rows[np.lexsort((-odds[rows], owners[rows]))]
    renumbered = candidates._replace(suspects=(is_suspect.cumsum() - 1)[owners])
    return suspects.take(np.flatnonzero(is_suspect)), renumbered.take(rows[ranks(owners[rows]) < MOST_CANDIDATES])


def _unfamiliar(tokens: Tokens, at: Indices) -> tuple[Suspects, Slips, Indices] | None:
    """The tokens that their pairs do not clear, the slips of their distinct words, and each token's first slip."""
    lexicon, own = tokens.lexicon, tokens.words.take(at)
    letters = PLAIN[tokens.letters(at)]
    hashes = letters @ POWERS[: letters.shape[1]]
    verdicts, links = COUNTS[lexicon.verdicts(hashes)], _both_links(tokens, at, own, own)
    kept = np.flatnonzero((links[:, 0].min(1) < _FAMILIAR_PAIR) | (verdicts[:, 1] > verdicts[:, 0]))
    if not len(kept):
        return None
    letters, hashes = letters[kept], hashes[kept]
    _, firsts, word_of = np.unique(hashes, return_index=True, return_inverse=True)
    slips = find_slips(lexicon, letters[firsts])
    entry_counts = np.zeros(len(kept), np.float32)
    places, entries = lexicon.vocabulary.find(hashes)
    entry_counts[places] = COUNTS[lexicon.counts[entries]]
    chances, rival_counts = letter_chances_of(lexicon, letters), np.bincount(slips.words, minlength=len(firsts))
    suspects = Suspects(
        at[kept], letters, hashes, entry_counts, chances, verdicts[kept], links[kept], rival_counts[word_of]
    )
    return suspects, slips, slips.words.searchsorted(word_of)


def _candidates(tokens: Tokens, suspects: Suspects, slips: Slips, first_slips: Indices) -> Candidates:
    """Those that could win if they fitted their neighbours well."""
    lexicon, vocabulary, verdicts = tokens.lexicon, tokens.lexicon.vocabulary, suspects.verdicts
    counts = np.maximum(tokens.words.counts[suspects.at], suspects.entry_counts)
    counts += _NEW_WORDS * lexicon.total * np.exp(suspects.letter_chances.sum(1))
    own_scores = np.log(counts + 1e-30) + _CONTEXT_WEIGHT * suspects.links[:, 2].sum(1)
    # A word that has been judged wrong is common only because the mistake is.
    own_scores -= 2 * np.log1p(verdicts[:, 1] / (verdicts[:, 0] + 0.5))

    owners = np.repeat(np.arange(len(counts)), suspects.rival_counts)
    rows = first_slips[owners] + ranks(owners)
    odds = (np.log(COUNTS[lexicon.counts[slips.entries]]) - slips.costs)[rows] - own_scores[owners]
    hopeful = np.flatnonzero(odds + _CONTEXT_WEIGHT * _BEST_FIT > LEAST_ODDS)
    owners, slips, odds = owners[hopeful], slips.take(rows[hopeful]), odds[hopeful]

    entries, entry_of = np.unique(slips.entries, return_inverse=True)
    sides = tokens.look_up(np.concatenate([vocabulary.first_parts[entries], vocabulary.last_parts[entries]]))
    first, last = sides.take(entry_of), sides.take(entry_of + len(entries))
    links = _both_links(tokens, suspects.at[owners], first, last)
    return Candidates(owners, slips, first, last, links, odds + _CONTEXT_WEIGHT * links[:, 2].sum(1))


def _both_links(tokens: Tokens, at: Indices, first: Words, last: Words) -> Numbers:
    """For words in the places of these tokens: by word, by field of `Links`, and by side."""
    left, right = tokens.words.take(at - 1).joined(last), first.joined(tokens.words.take(at + 1))
    return np.array(tokens.links(left, right), np.float32).reshape(len(Links._fields), 2, len(at)).transpose(2, 0, 1)


def letter_chances_of(lexicon: Lexicon, letters: Letters) -> Numbers:
    padded = np.hstack([np.zeros((len(letters), 2), np.uint8), letters])
    chances: Numbers = lexicon.letter_triples[padded[:, :-2], padded[:, 1:-1], letters]
    chances[:, 1:] *= letters[:, :-1] > 0
    return chances
