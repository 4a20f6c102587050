"""What counts as prose. tests/samples.py explains the marks."""

import json
from pathlib import Path

import pyromark
import pytest

import nimfasele
import samples
from nimfasele.formats import FORMATS, MOST_CHARACTERS, format_of, read
from nimfasele.text.characters import FIXED_SPACE
from nimfasele.text.edits import apply_edits

DATA = Path(__file__).parents[1] / "data"
FILES = [
    json.loads(line)
    for name in ("document-faults.jsonl", "new-formats.jsonl", "unsafe.jsonl")
    for line in (DATA / name).read_text("utf-8").splitlines()
]
CASES = {
    "markdown": [
        "| او می·رود | دو |\n|-|-|\nیک\n",
        "---\ntitle: او می¦رود\n---\n# او می·رود\n",
        "+++\n\ntitle = 'او می¦رود'\n+++\nاو می·رود",
        "او می·رود `او می رود` و $او می رود$ و \\(او می رود\\) و \\[او می رود\\]",
        "```\nاو می رود\n```\n\n    او می رود\n\nاو می·رود",
        '[او می·رود](<او می رود> "او می رود") ![او می·رود](a.png)',
        "[او می رود] و [[او می رود]] و [او می·رود][او می رود]\n\n[او می رود]: /a",
        "| او می·رود   | کتاب·ها |\n|---|---|\n| می | رود |",
        "> - او می·رود  \n>   کتاب·ها\\\n>   و",
        "این **کتاب**·ها و [کتاب](a)·ها و <b>کتاب</b>·ها را بخوان.",
        "این __کتاب__ ها و **«کتاب»** ها را بخوان.",
        'او <span title="او می·رود">می·رود</span> <code>او می رود</code> <!-- او می رود -->',
        "<div>\nاو می·رود\n</div>\n\n<pre>\nاو می رود\n\nاو می رود\n</pre>",
        "او می&zwnj;رود و کتاب&nbsp;ها {{ او می رود }}",
        "<!-- nimfasele: off -->\nاو می رود\n\n<!-- nimfasele: on -->\nاو می·رود",
        "`<!-- nimfasele: ignore-file -->` او می·رود",
    ],
    "latex": [
        "\\section[او می·رود]{او می·رود}\\label{او می رود} او می·رود % او می رود",
        "\\textbf{کتاب}·ها و \\emph{او می·رود} و {\\bf او می·رود}\\footnote{او می·رود}",
        "$او می رود$ و \\[او می رود\\] و $$ \\text{او $x$ می رود} $$ و ۵\\$ او می·رود",
        "\\begin{equation*}او می رود\\end{equation*}\\begin{quote}او می·رود\\end{quote}",
        "\\begin{lstlisting}\n$ او می رود {\n\\end{lstlisting}\n\\verb!او می رود! او می·رود",
        "\\lr{او می رود} \\url{a%20او می رود} \\href{او می رود}{او می·رود} \\unknown {او می رود}[او می رود]",
        "\\newcommand\\x[1]{او می رود} \\فصل{او می·رود} \\برچسب{او می رود} او می~رود",
        "\\begin{tabular}{او می رود} می & رود \\\\ او می·رود \\end{tabular}",
        "% nimfasele: ignore-next-line\nاو می رود\nاو می·رود",
        "$ او می رود\n\nاو می·رود \\",
    ],
    "html": [
        '<title>او می·رود</title><p title="او می·رود">او می·رود</p><!-- او می رود -->',
        "<script>'او می رود</p>'</script><style>او می رود</style><pre><b>او می رود</b></pre>او می·رود",
        "<p>این <b>کتاب</b>·ها را او می&zwnj;خواند &amp; او می·رود</p><p>می</p> <p>رود</p>",
        '<div class="wide mermaid">graph TD; او می رود --> B</div><span class=math>$$ او می رود $$</span> او می·رود',
        '<html lang="en"><p lang="ar">او می رود<p>او می·رود</p></p> او می·رود',
        'او می·رود <a href="او می رود',
    ],
    "rst": [
        "او |کتاب های\nتازه| را می·برد",
        "- ======= ==\n  کتاب ها دو\n  ======= ==\n\n- +-------+\n  |کتاب ها |\n  +-------+\n\nاو می·رود",
        ".. glossary::\n   :sorted:\n\n   کتاب¦ها\n      او می·رود.\n\n   درخت¦ها\n      او می·رود.",
        '- >>> "کتاب ها"\n  کتاب ها',
    ],
    "asciidoc": [
        "کتاب ها\n-------\n\nاو می·رود\n\n-------\nکتاب ها\n-------",
        "== کتاب¦ها\n\nlink:#_کتاب_ها[a]",
        ":idprefix: sec_\n\n== کتاب¦ها\n\n<<sec_کتاب_ها>>",
        "== کتاب¦ها [[a]]\n\n<<کتاب ها>>",
        "== {a} و کتاب¦ها",
        "او `a`b کتاب ها` و کتاب·ها\n\n|===\na|----\nکتاب ها\n----\n|===\n\n> کتاب·ها\n>\n>  کتاب ها",
        "+++\ntags = 'کتاب ها'\n+++\nکتاب·ها",
        "|===\na|[source]\nکتاب ها\n\n|کتاب·ها a|\n کتاب ها\n|===\n\nimage::a[]\n کتاب ها",
        ".کتاب¦ها\n[#a]\n====\n<<کتاب ها>>\n====",
        "|===\n|کتاب·ها l|کتاب ها m|کتاب ها |کتاب·ها\n|===",
        '[cols="1,2l"]\n|===\n|a |کتاب ها\n|===',
        "[source]\n\nکتاب ها\n\n[verse]\n____\nکتاب ها\n\nکتاب ها\n____\n\nاو می·رود",
        ".a\n  کتاب ها\n\n// a\n  کتاب ها\n\n:a: b\n  کتاب ها",
    ],
    "subtitles": [
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>او می·رود</i>\n.کتاب·ها\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\nاو می·رود",
        "WEBVTT او می رود\n\nNOTE او می رود\n\nاو می رود\n00:01.000 --> 00:02.000 line:0\n<v او می رود>او می·رود",
    ],
    "commit": [
        "او می·رود\n\n# او می رود\nSigned-off-by: او می رود\n"
        "# ------------------------ >8 ------------------------\nاو می رود"
    ],
    "plain": [
        "او `" + "ب" * 280 + " او می رود` می·رود",
        "او می رود # nimfasele: ignore-line\nاو می·رود",
        "او می رود\nnimfasele: ignore-file",
        "او می\nرود و می\u2028رود و می\tرود و او می·رود",
    ],
    "python": [
        'a = """\n# او می¦رود',
        "# او می رود  nimfasele: ignore-line\n# او می·رود",
    ],
    "javascript": ['// او می·رود\nconst درخت ها = <p>او می·رود</p>, b = "او می¦رود\n// او می·رود'],
    "rust": ["/* مدت */ let درخت ها = '\"'; // او می·رود"],
    "json-translations": [
        '{"a": "او می·رود",\n"b": "او می¦رود,\n"کتاب ها": "او می¦رود"}',
        '{"a": "او می·رود", "کتاب ها" "کتاب ها", "b": "کتاب¦ها"}',
        '["کتاب·ها", "x = [\'کتاب¦ها\']", "``a ` کتاب ها`` و کتاب·ها", ":ref:`کتاب ها` و :ref:`کتاب·ها <کتاب ها>`"]',
    ],
    "yaml-translations": [
        'a: او می·رود\nb: "او می¦رود\nکتاب¦ها: "x"\nc: او می¦رود',
        "- id: کتاب¦ها\n  translation: کتاب·ها\n- ? [کتاب ها]\n  : !sym کتاب¦ها\n- ar:\n    a: کتاب ها",
    ],
    "php-translations": [
        "<?php return ['a' => 'او می·رود', 'b' => 'او می¦رود,\n'کتاب ها' => 'کتاب ها'];",
        "<?php return array('کتاب ها' . 'a' => $a == 'کتاب¦ها', 'b' => f(['کتاب¦ها']), 'c' => array('کتاب·ها'));",
    ],
    "org": [
        "---\ntags: کتاب ها\n---\n* کتاب·ها\t:کتاب:ها:",
        "<<<نرم افزار>>> و کتاب·ها\n\nاین نرم¦افزار خوب است.",
        "| کتاب¦ها | 1 |\n#+TBLFM: $2=1\n\n#+name: a\n- کتاب¦ها\n\n| کتاب·ها |",
    ],
    "typst": ['#show regex("نرم¦افزار|a"): strong\n\nکتاب·ها\n\nاین نرم¦افزار خوب است.'],
    "gettext": [
        '#. type: Fenced code block (sh)\nmsgid "a"\nmsgstr "کتاب ها"\n\nmsgid "b"\nmsgstr "کتاب·ها"',
        'msgid ""\nmsgstr "Language: ar\\n"\n\nmsgid "a"\nmsgstr "او می رود"',
        'msgid "a"\nmsgstr "او می رود',
    ],
    "xliff": [
        '<xliff><unit><segment><target>کتاب·ها <sm id="1" translate="no"/>کتاب ها</target></segment><segment><target>'
        'کتاب ها<em startRef="1"/> و کتاب·ها</target></segment></unit></xliff>',
        '<xliff trgLang="fa"><file><unit><segment><target>او <pc>می·رود</pc></target></segment></unit></file></xliff>',
        '<xliff trgLang="ar"><file><unit><segment><target>او می رود</target></segment></unit></file></xliff>',
    ],
    "android": ['<resources><string name="a">او می·رود</string><string name="او می رود>او می رود</string>'],
}
MARKED = [*samples.MARKED.items(), *((format, case) for format in CASES for case in CASES[format])]


def test_each_format_has_a_sample():
    assert samples.MARKED.keys() == FORMATS.keys()


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize(("format", "case"), MARKED, ids=[format for format, _ in MARKED])
def test_only_prose_changes(format, case, mark, line_end):
    case = mark + case.replace("\n", line_end)
    text = samples.written(case)
    prose = read(text, format)
    assert nimfasele.fix(text, format) == (text if prose.is_source_code else samples.mended(case))
    findings = [each for each in nimfasele.check(text, format) if each.edit.text == "\u200c"]
    assert all(each.confident != (prose.is_source_code or prose.hint_only(*each.edit[:2])) for each in findings)
    assert (
        apply_edits(text, [(*edit[:2], "¦" if prose.hint_only(*edit[:2]) else "·") for _, _, edit, *_ in findings])
        == case
    )


@pytest.mark.parametrize("case", FILES, ids=[case["kind"] for case in FILES])
def test_reported_files(case):
    format = format_of(Path(case["file"]), head=case["input"])
    clean_up = "--clean-up" in case.get("options", ())
    fixed = nimfasele.fix(case["input"], format, clean_up=clean_up) if format else case["input"]
    assert fixed in (case["expected"], *case.get("also", ()))


@pytest.mark.parametrize(
    ("format", "opener", "closer"),
    [
        ("markdown", "> ", ""),
        ("markdown", "*a ", ""),
        ("latex", "\\emph{", ""),
        ("html", "<div>", ""),
        ("typst", "#f[", ""),
    ],
)
def test_deep_nesting_is_read(format, opener, closer):
    assert "او می\u200cرود" in nimfasele.fix(opener * 5000 + "او می رود" + closer * 5000, format)


@pytest.mark.parametrize("format", ["html", "markdown", "subtitles", "xliff"])
def test_an_endless_entity_is_no_error(format):
    entity = "&#" + "1" * 5000
    text = f'<p title="{entity}">{entity};</p>\n\n' + samples.MARKED[format]
    assert nimfasele.fix(text, format).count(entity) == 2


@pytest.mark.parametrize(
    ("format", "text", "mended"),
    [
        ("json-translations", r'["\u0627\u0648 \u0645\u06CC \u0631\u0648\u062F"]', r"\u06CC\u200C\u0631"),
        ("json-translations", r'["\u0627\u0648 \u0645\u06cc\u200c\u200c\u0631\u0648\u062f"]', r"\u06cc\u200c\u0631"),
        ("json-translations", r'["کتاب\u200cها", "او می رود"]', r"می\u200cرود"),
        ("yaml-translations", 'a: "کتاب\\u200cها"\nb: او می رود', "می\u200cرود"),
        ("php-translations", r'<?php return ["کتاب\u{200c}ها", "او می رود"];', r"می\u{200c}رود"),
        ("php-translations", r"""<?php return ["کتاب\u{200c}ها", 'او می رود'];""", "می\u200cرود"),
        ("android", "<resources><string>کتاب&#8204;ها را او می برد</string></resources>", "می&#8204;برد"),
        ("android", r"<resources><string>او می\u0020رود</string></resources>", r"می\u0020رود"),
        ("gettext", 'msgid "a"\nmsgstr "او رفت "\n" و آمد"', 'رفت "\n"و آمد"'),
    ],
)
def test_a_fix_is_written_in_the_style_of_the_file(format, text, mended):
    fixed = nimfasele.fix(text, format)
    assert mended in fixed
    assert nimfasele.fix(fixed, format) == fixed


@pytest.mark.parametrize(
    ("format", "text", "mended"),
    [
        ("markdown", "[a](#کتاب-ها) `(#کتاب-ها)`\n\n# کتاب ها", "[a](#کتابها) `(#کتاب-ها)`\n\n# کتاب·ها"),
        (
            "markdown",
            "# *گل* ها\r\n\r\n[a]: #%DA%AF%D9%84-%D9%87%D8%A7",
            "# *گل*·ها\r\n\r\n[a]: #%DA%AF%D9%84%D9%87%D8%A7",
        ),
        ("markdown", "# کتاب ها\n# کتاب ها\n[a](#کتاب-ها-1)", "# کتاب·ها\n# کتاب ها\n[a](#کتاب-ها)"),
        ("markdown", "# کتاب ها\n[[#کتاب ها]]", "# کتاب·ها\n[[#کتاب·ها]]"),
        ("rst", "کتاب ها\n=======\n\n`کتاب ها`_", "کتاب·ها\n=======\n\n`کتاب·ها`_"),
        ("rst", "=====\nیک،دو\n=====\n", "======\nیک، دو\n======\n"),
        ("org", "* کتاب ها\n[[*کتاب ها][a]]", "* کتاب·ها\n[[*کتاب·ها][a]]"),
        ("asciidoc", "== کتاب ها\n\n<<_کتاب_ها>> <<کتاب ها>>", "== کتاب·ها\n\n<<_کتاب·ها>> <<کتاب·ها>>"),
    ],
)
def test_a_heading_is_mended_only_together_with_what_depends_on_it(format, text, mended):
    assert nimfasele.fix(text, format) == text
    edit = nimfasele.check(text, format)[0].edit
    assert apply_edits(text, sorted([edit, *read(text, format).companions(edit)])) == samples.mended(mended)


@pytest.mark.parametrize(
    ("format", "text", "unclosed"),
    [
        ("markdown", "او `کتاب ها^", True),
        ("markdown", "او $کتاب\nها^", True),
        ("markdown", "او \\(کتاب ها^", True),
        ("markdown", "---\ntags: کتاب ها^\n\nمتن", True),
        ("markdown", "او `کتاب\n\nکتاب ها^", False),
        ("markdown", "او `کتاب` و 5$ کتاب ها^", False),
        ("html", "<p>{{ 'کتاب ها^", True),
        ("latex", "او $کتاب ها^", True),
        ("rst", "او ``کتاب ها^", True),
        ("org", "او =کتاب ها^", True),
        ("asciidoc", "او `کتاب ها^", True),
        ("plain", "او `کتاب ها^", True),
        ("plain", "او `کتاب` ها^", False),
    ],
)
def test_what_is_not_closed_yet(format, text, unclosed):
    assert read(text.replace("^", ""), format).unclosed(text.index("^")) == unclosed


WRAPPED = samples.written(samples.MARKED["plain"].split("\n\n")[1])


@pytest.mark.parametrize(
    ("format", "text", "joined"),
    [
        ("markdown", "> کتاب\r\n> قدیمی\n\nیک  \nدو\n# سه\nچهار", 1),
        ("markdown", "کتاب `a\nb` قدیمی\n```\na\nb\n```", 1),
        ("latex", "کتاب\n  قدیمی\n\nیک \\\\\nدو % سه\nچهار\n\\item پنج", 1),
        ("html", "<p>\nکتاب\n  <b>قدیمی</b>\n</p>\n<pre>یک\nدو</pre>", 1),
        ("rst", "عنوان\n=====\nکتاب\nقدیمی\n\n- یک\n- دو", 1),
        ("org", "* عنوان\nکتاب\nقدیمی\n- یک\n- دو", 1),
        ("typst", "= عنوان\nکتاب\nقدیمی\n- یک\n- دو", 1),
        ("plain", WRAPPED, 2),
        ("plain", WRAPPED.replace(" ", ""), 2),
        ("plain", WRAPPED.removesuffix("."), 0),
        ("plain", "کتاب\n" + WRAPPED, 0),
        ("plain", "- " + WRAPPED.replace("\n", "\n- "), 0),
        ("plain", WRAPPED.replace(" از ", "\tاز "), 0),
    ],
)
def test_only_a_wrapped_line_end_reads_as_a_space(format, text, joined):
    assert read(text, format).text.count(FIXED_SPACE) == joined


@pytest.mark.parametrize(
    ("format", "text", "mended"),
    [
        ("php-translations", "<?php return ['او :name را دید .'];", "<?php return ['او :name را دید.'];"),
        ("gettext", 'msgid "a"\nmsgstr "کتاب;دفتر;"', None),
        ("yaml-translations", "a: توجه:این را بخوان", None),
        ("json-translations", '["چای،قهوه", "چای سبز،قهوه،شیر"]', None),
        ("json-translations", '["او آمد،ولی دیر بود."]', '["او آمد، ولی دیر بود."]'),
        ("org", "#+TODO: انجام،شد | DONE\n* انجام،شد کتاب", None),
        ("rst", "نام : کتاب\n   دفتر", None),
        ("rst", "-a  کتاب", None),
        ("rst", "( 1 ) کتاب\n\n:نام:کتاب", None),
        ("rst", "کتاب،دفتر،قلم\n==============", None),
        ("asciidoc", '= a\nعلی;مریم\n\n:نام :کتاب\n\n"کتاب"\n-- علی,تهران', None),
        ("markdown", "1.کتاب\n\n2 ) دفتر", None),
    ],
)
def test_punctuation_is_mended_only_where_it_is_no_syntax(format, text, mended):
    assert nimfasele.fix(text, format) == (mended or text)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("org", 'او *کتاب*, /دفتر\nنو/; و "*قلم*" را برد'),
        ("gettext", 'msgid "a"\nmsgstr "او %L2 کتاب و ^1 دفتر و %1 قلم دارد"'),
        ("xliff", '<xliff><target>{n, plural, =1 {یک <x id="a"/> کتاب} =2 {دو <g>کتاب</g>} =3 {سه}}</target></xliff>'),
        ("android", "<resources><string>{n, plural, =1 {<b>یک</b> کتاب} =2 {دو کتاب}}</string></resources>"),
    ],
)
def test_clean_up_leaves_syntax_alone(format, text):
    settings = nimfasele.Settings(latin_digits=True)
    assert nimfasele.fix(text, format, settings, clean_up=True) == text
    assert nimfasele.fix("او 2 کتاب, دارد", "plain", settings, clean_up=True) == "او ۲ کتاب، دارد"


@pytest.mark.parametrize("line", ["[" * 300, "- " * 300 + "a", "{a: " * 300])
def test_yaml_that_is_nested_too_deep_gets_hints_from_there(line):
    case = f"a: او می·رود\nb:\n  {line}\nc: او می¦رود"
    assert nimfasele.fix(samples.written(case), "yaml-translations") == samples.mended(case)
    assert len(nimfasele.check(samples.written(case), "yaml-translations")) == 2


def test_the_links_of_many_headings_are_found_in_one_pass(monkeypatch):
    text = "".join(f"# کتاب ها {number}\n\n[a](#کتاب-ها-{number})\n\n" for number in range(100))
    parsed, parse = [], pyromark.events_with_range
    monkeypatch.setattr(
        pyromark, "events_with_range", lambda source, **rest: parsed.append(source) or parse(source, **rest)
    )
    assert [len(each.suggestions[0].edits) for each in nimfasele.check(text, "markdown")] == [2] * 100
    assert sum(map(len, parsed)) < 5 * len(text)


def test_own_latex_commands_are_read_like_standard_ones():
    settings = nimfasele.Settings(latex_commands={"نکته": "footnote", "code": "verb", "shell": "verbatim"})
    case = "\\نکته{او می·رود} \\code|او می رود| \\begin{shell}او می رود\\end{shell}"
    assert nimfasele.fix(samples.written(case), "latex", settings) == samples.mended(case)


def test_refusals_say_why():
    with pytest.raises(nimfasele.InputError, match="10,000,000 characters"):
        nimfasele.check("a" * (MOST_CHARACTERS + 1))
    with pytest.raises(nimfasele.InputError, match="unknown format docx"):
        nimfasele.check("", "docx")
