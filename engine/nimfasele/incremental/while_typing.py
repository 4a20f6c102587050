"""Which fixes may be made as the writer types: those that nothing typed next could undo."""

import re
from collections.abc import Iterator

from nimfasele.formats import Prose
from nimfasele.incremental.in_source import SentenceInSource, sentences_in
from nimfasele.incremental.layout import Layout
from nimfasele.text import characters as ch
from nimfasele.text.proposals import Proposal

_LOOK_BACK = 200
# A full stop after a short word may end an abbreviation, and one after a space may start an ellipsis.
_SENTENCE_END = re.compile(
    rf"(?:؟|\S!|!(?=\s)|{ch.LETTER_OR_MARK}{{3}}[»){ch.CLOSER}]*\.|{ch.LETTER}\.(?=\s))[»)\"{ch.CLOSER}]*\s*$"
)
_ONE_WORD = re.compile(r"\S+ ?")
_NO_MARK = re.compile(r"[\w\s]")


def fixes_while_typing(layout: Layout, cursor: int) -> Iterator[tuple[SentenceInSource, list[Proposal]]]:
    """The settled fixes of the word just finished, and at the end of a sentence all of its fixes."""
    prose = layout.prose
    typed = prose.source[max(0, cursor - _LOOK_BACK) : cursor]
    written_end = cursor - (len(typed) - len(typed.rstrip()))
    near = list(sentences_in(layout, max(0, written_end - _LOOK_BACK), written_end - 1))
    if not near or near[-1].places[-1] < written_end - 1 or prose.unclosed(written_end - 1):
        return
    *earlier, current = near
    is_second_sentence = earlier and prose.text[earlier[-1].places[-1]] in " " + ch.FIXED_SPACE
    if is_second_sentence and _ONE_WORD.fullmatch(prose.text, current.places[0], cursor):
        # Only now is it sure that the mark before this word ended a sentence.
        yield earlier[-1], [fix for fix in earlier[-1].occurrence.proposals if not fix.settled]
    has_ended = _has_ended(prose, written_end, cursor)
    word_end = min(written_end, cursor - 1)
    for fix in current.occurrence.proposals:
        end = current.span(fix)[1]
        is_last_word = end <= word_end and not _NO_MARK.search(prose.text, end, word_end)
        if (has_ended and end <= cursor) or (fix.settled and is_last_word):
            yield current, [fix]


def must_wait(prose: Prose, sentence: SentenceInSource, fix: Proposal, cursor: int) -> bool:
    """Whether a save leaves this fix, as typing would, since the next word may show it to be wrong."""
    start, end = sentence.span(fix)
    is_at_cursor = start <= cursor and cursor - end < _LOOK_BACK and not prose.source[end:cursor].strip(" ")
    return is_at_cursor and not fix.settled and not _has_ended(prose, min(end, cursor), cursor)


def _has_ended(prose: Prose, written_end: int, cursor: int) -> bool:
    if _SENTENCE_END.search(prose.text[max(0, written_end - 10) : written_end] + prose.source[written_end:cursor]):
        return True
    if not re.search("[\r\n]", prose.source[written_end:cursor]):
        return False
    # A line end ends the sentence, unless the format would read a word typed next as part of it.
    continued = prose.edited(f"{prose.source[:cursor]}ا{prose.source[cursor:]}", cursor, cursor)
    return ch.FIXED_SPACE not in continued.text[written_end:cursor]
