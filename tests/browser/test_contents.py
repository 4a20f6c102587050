"""From a file's bytes to the editor's text, and back."""

import random

import pytest
from docx.oxml.ns import qn

from nimfasele import InputError
from nimfasele.text.characters import CLOSER, ZWNJ
from nimfasele_browser.contents import TextContent, WordContent
from word_files import field, letters, r, revisions, text_of, word_file


@pytest.mark.parametrize("seed", range(20))
def test_lines_keep_their_own_ends_and_none_is_lost(seed):
    generator = random.Random(seed)
    original = "".join(generator.choice(["", f"{n}"]) + generator.choice(["\n", "\r\n", "\r"]) for n in range(30))
    content = TextContent(original.encode(), None)
    assert content.edited(content.text, False) == content.original
    assert content.edited(content.text.replace("1", "یک"), False).decode() == original.replace("1", "یک")
    lines = content.text.split("\n")
    changed = "\n".join(generator.choices([*lines, "", "تازه"], k=25))
    assert TextContent(content.edited(changed, False), None).text == changed


def test_letters_that_change_in_a_word_file_leave_the_formatting_of_the_others():
    original = word_file(r("این گذ", "<w:b/>") + r("ارش می ") + r("رسد", "<w:i/>") + r(" به دستت."))
    content = WordContent(original)
    text = content.text.replace("گذارش می رسد", f"گزارش می{ZWNJ}رسد")
    outright, tracked = content.edited(text, False), content.edited(text, True)
    assert text_of(outright) == text_of(tracked) == text.strip()
    assert [style for _, style, _ in letters(outright)] == [style for _, style, _ in letters(original)]
    assert "".join(letter for letter, style, _ in letters(tracked) if qn("w:i") in style) == "رسد"
    assert "".join(old for kind, old in revisions(tracked) if kind == "del") == "گذارشمی رسد"


def test_what_cannot_change_in_a_word_file_is_shown_but_not_written():
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    content = WordContent(word_file(r("او") + note + r(" در ") + field("REF", r("فصل ") + r("دو")) + r(" آمد.")))
    assert "".join(content.review["standsFor"]) == "*فصل دو"
    with pytest.raises(InputError, match="note mark"):
        content.edited(content.text.replace(CLOSER, ""), False)


def test_a_long_paragraph_that_repeats_itself_keeps_its_formatting():
    original = word_file((r("او می ") + r("رود", "<w:b/>") + r(". ")) * 3000)
    content = WordContent(original)
    saved = content.edited(content.text.replace("می ", f"می{ZWNJ}"), False)
    assert [style for _, style, _ in letters(saved)] == [style for _, style, _ in letters(original)]
