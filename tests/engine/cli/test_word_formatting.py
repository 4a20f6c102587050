"""What a Word file's formatting says about its text: that it is code, hidden, a mark, or right to left."""

import pytest
from docx.oxml.ns import qn

from nimfasele import Checker
from nimfasele.files.word.file import WordFile
from nimfasele.text.characters import ZWNJ
from word_files import latin, letters, r, text_of, word_file

WRONG = "او می رود."
LATIN_MONO, ALL_MONO = '<w:rFonts w:ascii="Consolas"/>', '<w:rFonts w:ascii="Consolas" w:cs="Courier New"/>'
RIGHT_TO_LEFT, ABOVE = "<w:pPr><w:bidi/></w:pPr>", '<w:vertAlign w:val="superscript"/>'
CUSTOM = '<w:footnoteReference w:customMarkFollows="1" w:id="2"/>'


def style(id, properties="", based_on="", kind="paragraph"):
    return (
        f'<w:style w:type="{kind}" w:styleId="{id}"><w:name w:val="{id}"/><w:basedOn w:val="{based_on}"/>'
        f"<w:rPr>{properties}</w:rPr></w:style>"
    )


STYLES = [
    style("Listing", ALL_MONO),
    style("Small", "<w:b/>", based_on="Listing"),
    style("Sample", based_on="a7"),
    style("Inline", ALL_MONO, kind="character"),
    style("Terminal", LATIN_MONO),
    style("Grid", ALL_MONO, kind="table"),
    style("Answer", "<w:vanish/>"),
    style("Secret", "<w:vanish/>", kind="character"),
    style("footnote reference", kind="character"),
    style("Hen", based_on="Egg"),
    style("Egg", based_on="Hen"),
]


def in_style(id):
    return f'<w:pPr><w:pStyle w:val="{id}"/></w:pPr>'


def fixed(paragraph):
    word = WordFile(word_file(paragraph, styles=STYLES))
    return word.edited(Checker().document(word.text, "plain").edits())


@pytest.mark.parametrize(
    "paragraph",
    [
        in_style("Listing") + r(WRONG),
        in_style("Small") + r(WRONG),
        in_style("Sample") + r(WRONG),
        r(WRONG, '<w:rStyle w:val="Inline"/>'),
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr><w:tr><w:tc><w:p>{r(WRONG)}</w:p></w:tc></w:tr></w:tbl>',
        in_style("Terminal") + latin("// ") + r(WRONG),
        RIGHT_TO_LEFT + r("با ") + latin('say("', LATIN_MONO) + r(WRONG, LATIN_MONO) + latin('")', LATIN_MONO),
        r("دستور") + latin(" print ", LATIN_MONO) + r("را بنویسید."),
        r(WRONG, "<w:vanish/>"),
        in_style("Answer") + r(WRONG),
        r(WRONG, '<w:rStyle w:val="Secret"/>'),
        r("این ") + r("کتاب", "<w:vanish/>") + r(" ها را بنویسید."),
        r("او به ") + r("آن", "<w:vanish/>") + r(" خانه رفت."),
        r("او رفت،") + f"<w:r>{CUSTOM}<w:t>۱</w:t></w:r>" + r(" سپس آمد."),
        r("او رفت،") + f"<w:r>{CUSTOM}</w:r>" + r("الف") + r(" سپس آمد."),
        r("این کتاب") + f'<w:r>{CUSTOM}<w:sym w:font="Symbol" w:char="F02A"/></w:r>' + r(" را خواندم."),
        r("او رفت،") + r("۱", '<w:rStyle w:val="footnote reference"/>') + r(" سپس آمد."),
        r("این کتاب") + r("۱۲ ", ABOVE) + r("را خواندم."),
    ],
)
def test_code_hidden_text_and_marks_stay(paragraph):
    assert text_of(fixed(paragraph)) == text_of(word_file(paragraph))


@pytest.mark.parametrize(
    "paragraph",
    [
        r(WRONG, LATIN_MONO),
        in_style("Terminal") + r(WRONG),
        RIGHT_TO_LEFT + latin("Git", LATIN_MONO) + r(f" را بست و {WRONG}", LATIN_MONO),
        latin(WRONG, '<w:rFonts w:ascii="Consolas" w:cs="B Nazanin"/>'),
        in_style("Listing") + r(WRONG, '<w:rFonts w:cstheme="minorBidi"/>'),
        in_style("Answer") + r(WRONG, '<w:vanish w:val="0"/>'),
        in_style("Answer") + r(WRONG, '<w:rStyle w:val="Secret"/>'),
        in_style("Hen") + r(WRONG),
        r("او رفت.") + f"<w:r>{CUSTOM}<w:t>*</w:t></w:r>" + r(f" {WRONG}"),
    ],
)
def test_persian_that_is_shown_as_prose_is_mended(paragraph):
    assert text_of(fixed(paragraph)) == text_of(word_file(paragraph)).replace("می ", f"می{ZWNJ}")


def test_a_new_space_goes_into_the_right_to_left_run():
    content = fixed(r("برنامه را با") + latin("Python") + r("نوشتم."))
    assert text_of(content) == "برنامه را با Python نوشتم."
    assert all(qn("w:rtl") in style for letter, style, _ in letters(content) if letter == " ")
