import io
import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from command_line import RIGHT, WRONG, run, write
from nimfasele import Edit, InputError
from nimfasele.files.word.file import WordFile
from nimfasele.text.characters import CLOSER, ZWNJ
from nimfasele.text.edits import apply_edits
from word_files import EARLIER, NAMESPACES, field, letters, packed, parts, r, revisions, text_of, word_file

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice (libreoffice-writer)")


def test_a_word_split_across_runs_is_mended_and_nothing_else_changes():
    content = word_file(
        r("او م") + r("ی", "<w:b/>") + '<w:proofErr w:type="spellStart"/>' + r(" ر", "<w:i/>") + r("ود.")
    )
    file = write("a.docx", content)
    assert run("fix", ".")[0] == 0
    fixed = file.read_bytes()
    assert text_of(fixed) == RIGHT.strip()
    assert [style for _, style, _ in letters(fixed)] == [style for _, style, _ in letters(content)]
    assert list(parts(fixed)) == list(parts(content))
    assert [name for name, part in parts(fixed).items() if part != parts(content)[name]] == ["word/document.xml"]
    assert (run("fix", ".")[0], file.read_bytes()) == (0, fixed)


def test_a_note_mark_keeps_to_the_word_before_it():
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    file = write("a.docx", word_file(r("او رفت") + mark + r(" . علی آمد،") + mark + r(" سپس رفت.")))
    assert "⟦رفت .⟧" in run("check", file)[1]
    run("fix", file)
    assert WordFile(file.read_bytes()).text.replace(CLOSER, "¹") == "او رفت¹. علی آمد،¹ سپس رفت.\n\n"


def test_an_optional_hyphen_is_a_false_half_space():
    file = write("a.docx", word_file("<w:r><w:t>او می</w:t><w:softHyphen/><w:t>رود.</w:t></w:r>"))
    run("fix", file)
    assert text_of(file.read_bytes()) == RIGHT.strip()
    assert b"softHyphen" not in parts(file.read_bytes())["word/document.xml"]


def test_fields_code_maths_and_deleted_text_stay():
    wrong = r(WRONG.strip())
    content = word_file(
        field('HYPERLINK "می رود"', wrong),
        *field("TOC", f"{wrong}|{wrong}|{wrong}").split("|"),
        f'<w:fldSimple w:instr="TITLE">{wrong}</w:fldSimple>',
        f'<w:sdt><w:sdtPr><w:dataBinding w:xpath="/title"/></w:sdtPr><w:sdtContent>{wrong}</w:sdtContent></w:sdt>',
        f'<w:pPr><w:pStyle w:val="a7"/></w:pPr>{wrong}',
        r(WRONG.strip(), '<w:rFonts w:ascii="Consolas" w:cs="Courier New"/>'),
        "<m:oMath><m:r><m:t>او می رود</m:t></m:r></m:oMath>",
        f'<w:del w:id="1" {EARLIER}>{wrong.replace("w:t ", "w:delText ").replace("w:t>", "w:delText>")}</w:del>',
        r("او رفت.") + '<w:r><w:footnoteReference w:id="2"/></w:r>' + r(" بعد آمد،") + field("XE", "") + r(" و ماند."),
        r("او می") + "<w:r><w:tab/></w:r>" + r("رود."),
        wrong,
    )
    file = write("a.docx", content)
    run("fix", file)
    assert text_of(file.read_bytes()) == text_of(content).removesuffix(WRONG.strip()) + RIGHT.strip()


def test_a_text_box_is_reported_once_and_mended_in_both_its_forms():
    box = f"<w:txbxContent><w:p>{r(WRONG.strip())}</w:p></w:txbxContent>"
    forms = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    file = write("a.docx", word_file(f"<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>"))
    assert "Findings: 1." in run("check", file)[2]
    run("fix", file)
    assert text_of(file.read_bytes()) == RIGHT.strip() * 2


def test_reports_name_the_paragraph():
    document = docx.Document()
    document.add_paragraph("یک\nدو")
    document.add_paragraph(WRONG.strip())
    document.sections[0].header.paragraphs[0].text = WRONG.strip()
    document.save("a.docx")
    write("~$a.docx", b"a lock file")
    status, report, _ = run("check", ".")
    headings = re.findall(r"^(.*): warning", report, re.M)
    assert (status, headings) == (1, ["a.docx: body, paragraph 2", "a.docx: header1, paragraph 1"])
    first = json.loads(run("check", "--format", "json", "a.docx")[1].splitlines()[0])
    assert (first["part"], first["paragraph"], first["line"], first["column"]) == ("body", 2, 2, 4)
    assert f"@@ body, paragraph 2 @@\n-{WRONG}+{RIGHT}" in run("fix", "--diff", "a.docx")[1]


@pytest.mark.parametrize("seed", range(60))
def test_accepting_the_revisions_gives_the_fix_and_rejecting_them_the_original(seed):
    generator = random.Random(seed)
    wrappers = ["{}", "<w:hyperlink>{}</w:hyperlink>", f'<w:ins w:id="ID" {EARLIER}>{{}}</w:ins>']
    styles = ["", "<w:b/>", f'<w:rPrChange w:id="ID" {EARLIER}><w:rPr/></w:rPrChange>']
    runs = (
        r("".join(generator.choices("اب ", k=generator.randrange(1, 6))), generator.choice(styles)) for _ in range(9)
    )
    paragraph = "".join(generator.choice(wrappers).format(each) for each in runs)
    content = word_file(re.sub("ID", lambda id: str(id.start()), paragraph))
    text = text_of(content)
    cuts = sorted(generator.sample(range(len(text) + 1), 8))
    edits = [
        Edit(start, generator.choice([start, end]), generator.choice([ZWNJ, " ", "", "ا", "بپا"]))
        for start, end in zip(cuts[::2], cuts[1::2], strict=True)
    ]
    outright, tracked = WordFile(content).edited(edits), WordFile(content, track_changes=True).edited(edits)
    assert text_of(outright) == text_of(tracked) == WordFile(tracked).text[:-2] == apply_edits(text, edits)
    assert letters(tracked, rejecting=True) == letters(content)
    body = etree.fromstring(parts(tracked)["word/document.xml"])
    ids = [each.get(qn("w:id")) for each in body.iter() if each.get(qn("w:id"))]
    assert len(ids) == len(set(ids))
    assert body.find(f".//{qn('w:ins')}/{qn('w:ins')}") is None


def test_a_revision_covers_whole_words_with_the_old_ones_first():
    content = word_file(r("او م") + r("ی", "<w:b/>") + '<w:proofErr w:type="spellStart"/>' + r(" رود و می ماند ."))
    run("fix", "--track-changes", file := write("a.docx", content))
    assert revisions(file.read_bytes()) == [
        *[("del", "م"), ("del", "ی"), ("del", " رود"), ("ins", "م"), ("ins", "ی"), ("ins", f"{ZWNJ}رود")],
        *[("del", "می ماند ."), ("ins", f"می{ZWNJ}ماند.")],
    ]
    assert [style for _, style, _ in letters(file.read_bytes())][:9] == [style for _, style, _ in letters(content)][:9]


def test_a_new_spelling_keeps_the_formatting_of_the_letters_that_stay():
    content = word_file(r("گذ", "<w:b/>") + r("ارش"))
    fixed = WordFile(content).edited([Edit(0, 5, "گزارش")])
    assert [(letter, qn("w:b") in style) for letter, style, _ in letters(fixed)] == [(c, c in "گز") for c in "گزارش"]


@pytest.mark.parametrize(
    ("setting", "is_tracked"),
    [
        ("<w:trackRevisions/>", True),
        ('<w:trackRevisions w:val="false"/>', False),
        ('<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>', True),
        ('<w:documentProtection w:edit="trackedChanges" w:enforcement="0"/>', False),
        ('<w:documentProtection w:edit="readOnly"/>', False),
    ],
)
def test_a_document_that_tracks_its_changes_gets_revisions(setting, is_tracked):
    run("fix", file := write("a.docx", word_file(r(WRONG.strip()), settings=[setting])))
    assert text_of(file.read_bytes()) == RIGHT.strip()
    assert text_of(file.read_bytes(), rejecting=True) == (WRONG if is_tracked else RIGHT).strip()


def test_revision_ids_differ_from_those_in_comments_and_fit_in_32_bits():
    document = docx.Document(io.BytesIO(word_file(f'<w:ins w:id="{2**31 - 1}" {EARLIER}>{r(WRONG.strip())}</w:ins>')))
    comment = document.comments.add_comment("").paragraphs[0]._p
    comment.extend(parse_xml(f'<w:ins {NAMESPACES} w:id="{id}" {EARLIER}>{r("ب")}</w:ins>') for id in (1, 2, 3))
    document.save("a.docx")
    run("fix", "--track-changes", "a.docx")
    fixed = parts(Path("a.docx").read_bytes())
    ids = [int(id) for id in re.findall(rb'w:id="(\d+)"', fixed["word/document.xml"] + fixed["word/comments.xml"])]
    assert len(ids) == len(set(ids)) > 6
    assert max(ids) < 2**31


def test_the_main_part_may_be_declared_by_its_extension():
    original = parts(word_file(r(WRONG.strip())))
    types = original["[Content_Types].xml"].decode()
    override = re.search(r'<Override PartName="/word/document.xml" ContentType="(.*?)"/>', types)
    types = types.replace(override[0], "").replace('"application/xml"', f'"{override[1]}"')
    file = write("a.docx", packed({"a.xml": "<data/>"} | original | {"[Content_Types].xml": types}))
    assert run("fix", file)[0] == 0
    assert text_of(file.read_bytes()) == RIGHT.strip()


def test_track_changes_rewrites_no_file_that_cannot_show_them():
    word, text = write("a.docx", word_file(r(WRONG.strip()))), write("b.txt")
    assert run("fix", "--track-changes", ".")[0] == 0
    assert run("fix", "--track-changes", text)[0] == 2
    assert (text_of(word.read_bytes(), rejecting=True), text.read_text("utf-8")) == (WRONG.strip(), WRONG)
    assert run("check", word)[0] == 0


LOCKED = f'<w:settings {NAMESPACES}><w:documentProtection w:edit="readOnly" w:enforcement="1"/></w:settings>'


def _with_part(name, change):
    return lambda content: packed(parts(content) | {name: change(parts(content).get(name, b""))})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda _: WRONG.encode(), "damaged"),
        (lambda _: packed({"a.txt": WRONG}), "damaged"),
        (lambda _: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "encrypted"),
        (_with_part("word/document.xml", lambda xml: xml[:-30]), "damaged"),
        (
            _with_part("word/document.xml", lambda xml: xml.replace(b"?>", b'?><!DOCTYPE d [<!ENTITY e "e">]>')),
            "damaged",
        ),
        (_with_part("word/document.xml", lambda xml: xml + b" " * 10**8), "more than 100 MB"),
        (_with_part("word/settings.xml", lambda _: LOCKED), "protected"),
        (_with_part("_xmlsignatures/sig1.xml", lambda _: b"<Signature/>"), "signed"),
    ],
)
def test_a_file_that_cannot_be_fixed_is_refused_and_left_whole(spoil, cause):
    content = spoil(word_file(r(WRONG.strip())))
    file = write("a.docx", content)
    status, _, errors = run("fix", file)
    assert (status, cause in errors, file.read_bytes() == content) == (2, True, True)


def test_the_old_format_is_told_by_name():
    assert "save it as .docx" in run("check", write("a.doc", b"\xd0\xcf\x11\xe0" + bytes(600)))[2]


def test_a_flipped_byte_gives_a_refusal_or_the_right_text():
    original = parts(word_file(r(WRONG.strip())))
    content = packed({name: original[name] for name in ("[Content_Types].xml", "word/document.xml")})
    refused = 0
    for at in range(len(content)):
        try:
            word = WordFile(content[:at] + bytes([content[at] ^ 0x55]) + content[at + 1 :])
            assert WordFile(word.edited([Edit(5, 6, ZWNJ)])).text == RIGHT + "\n"
        except InputError:
            refused += 1
    assert refused > len(content) / 2


# A heading, a paragraph with formatting, a link, a footnote, an endnote and a comment, a table, a header and a footer.
THESIS = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:page-layout style:name="L"/><style:style style:name="B" style:family="text">
<style:text-properties style:font-weight-complex="bold"/></style:style></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="L">
<style:header><text:p>سربرگ کتاب ها</text:p></style:header><style:footer><text:p>پابرگ کتاب ها</text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text><text:h text:outline-level="1">فهرست کتاب ها</text:h>
<text:p>او <text:span text:style-name="B">می</text:span> رود.<text:note text:note-class="footnote"><text:note-body>
<text:p>پانویس کتاب ها</text:p></text:note-body></text:note> این <text:a xlink:href="a.html">کتاب ها</text:a> خوب است.\
<text:note text:note-class="endnote"><text:note-body><text:p>پیوست کتاب ها</text:p></text:note-body></text:note>\
<office:annotation><dc:creator>Sara</dc:creator><text:p>نام کتاب ها</text:p></office:annotation></text:p>
<table:table><table:table-column/><table:table-row><table:table-cell><text:p>جدول کتاب ها</text:p></table:table-cell>
</table:table-row></table:table></office:text></office:body></office:document>""".format(
    namespaces='xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/" '
    + " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "style", "text", "table")
    )
)


def convert(format, *files):
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", format, *files], check=True, timeout=300)


@needs_libreoffice
def test_libreoffice_reads_the_same_document_with_the_fixes_or_with_revisions():
    write("thesis.fodt", THESIS)
    convert("docx", "thesis.fodt")
    names = [shutil.copy("thesis.docx", f"{name}.docx") for name in ("before", "fixed", "tracked")]
    assert "Findings: 9." in run("check", "before.docx")[2]
    assert (run("fix", "fixed.docx")[0], run("fix", "--track-changes", "tracked.docx")[0]) == (0, 0)
    convert("fodt", *names)
    before, fixed, tracked = (
        Path(name).with_suffix(".fodt").read_text("utf-8").partition("<office:automatic-styles>")[2] for name in names
    )
    gaps = re.compile(f"<text:s/>|[ {ZWNJ}]")
    assert gaps.sub(" ", fixed) == gaps.sub(" ", before)
    assert (before.count(ZWNJ), fixed.count(ZWNJ), tracked.count(ZWNJ)) == (0, 9, 8)
    assert tracked.count("<text:insertion>") == tracked.count("<text:deletion>") == 8
    assert "نام کتاب ها" in re.sub("<.*?>", "", tracked.replace("<text:s/>", " "))
