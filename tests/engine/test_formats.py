"""In each case `_` marks a space that becomes a half-space, as in می_رود. Every other character must stay."""

from pathlib import Path

import pytest

import nimfasele
from nimfasele.formats import MOST_CHARACTERS, format_of

CASES = {
    "markdown": [
        "---\ntitle: او می رود\n---\n# او می_رود\n",
        "+++\n\ntitle = 'او می رود'\n+++\nاو می_رود",
        "او می_رود `او می رود` و $او می رود$ و \\(او می رود\\)",
        "```\nاو می رود\n```\n\n    او می رود\n\nاو می_رود",
        '[او می_رود](<او می رود> "او می رود") ![او می_رود](a.png)',
        "[او می رود] و [[او می رود]] و [او می_رود][او می رود]\n\n[او می رود]: /a",
        "| او می_رود   | کتاب_ها |\n|---|---|\n| می | رود |",
        "> - او می_رود  \n>   کتاب_ها\\\n>   و",
        "این **کتاب**_ها و [کتاب](a)_ها و <b>کتاب</b>_ها را بخوان.",
        "این __کتاب__ ها و **«کتاب»** ها را بخوان.",
        'او <span title="او می رود">می_رود</span> <code>او می رود</code> <!-- او می رود -->',
        "<div>\nاو می_رود\n</div>\n\n<pre>\nاو می رود\n\nاو می رود\n</pre>",
        "او می&zwnj;رود و کتاب&nbsp;ها {{ او می رود }}",
        "<!-- nimfasele: off -->\nاو می رود\n\n<!-- nimfasele: on -->\nاو می_رود",
        "`<!-- nimfasele: ignore-file -->` او می_رود",
    ],
    "latex": [
        "\\section[او می رود]{او می_رود}\\label{او می رود} او می_رود % او می رود",
        "\\textbf{کتاب}_ها و \\emph{او می_رود} و {\\bf او می_رود}\\footnote{او می_رود}",
        "$او می رود$ و \\[او می رود\\] و $$ \\text{او $x$ می رود} $$ و ۵\\$ او می_رود",
        "\\begin{equation*}او می رود\\end{equation*}\\begin{quote}او می_رود\\end{quote}",
        "\\begin{lstlisting}\n$ او می رود {\n\\end{lstlisting}\n\\verb!او می رود! او می_رود",
        "\\lr{او می رود} \\url{a%20او می رود} \\href{او می رود}{او می_رود} \\unknown {او می رود}[او می رود]",
        "\\newcommand\\x[1]{او می رود} \\فصل{او می_رود} \\برچسب{او می رود} او می~رود",
        "\\begin{tabular}{او می رود} می & رود \\\\ او می_رود \\end{tabular}",
        "% nimfasele: ignore-next-line\nاو می رود\nاو می_رود",
        "$ او می رود\n\nاو می_رود \\",
    ],
    "html": [
        '<title>او می_رود</title><p title="او می رود">او می_رود</p><!-- او می رود -->',
        "<script>'او می رود</p>'</script><style>او می رود</style><pre><b>او می رود</b></pre>او می_رود",
        "<p>این <b>کتاب</b>_ها را او می&zwnj;خواند &amp; او می_رود</p><p>می</p> <p>رود</p>",
        '<html lang="en"><p lang="ar">او می رود<p>او می رود</p></p> او می_رود',
        'او می_رود <a href="او می رود',
    ],
    "subtitles": [
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>او می_رود</i>\n.کتاب_ها\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\nاو می_رود",
        "WEBVTT او می رود\n\nNOTE او می رود\n\nاو می رود\n00:01.000 --> 00:02.000 line:0\n<v او می رود>او می_رود",
    ],
    "commit": [
        "او می_رود\n\n# او می رود\nSigned-off-by: او می رود\n"
        "# ------------------------ >8 ------------------------\nاو می رود"
    ],
    "plain": [
        "او می رود # nimfasele: ignore-line\nاو می_رود",
        "او می رود\nnimfasele: ignore-file",
        "او می\nرود و می\u2028رود و می\tرود و او می_رود",
    ],
}


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
@pytest.mark.parametrize(("format", "case"), [(format, case) for format in CASES for case in CASES[format]])
def test_only_prose_changes(format, case, mark, line_end):
    case = mark + case.replace("\n", line_end).replace("__", "\0")
    written, mended = (case.replace("_", gap).replace("\0", "__") for gap in (" ", "\u200c"))
    assert nimfasele.fix(written, format) == mended


@pytest.mark.parametrize(
    ("format", "opener"), [("markdown", "> "), ("markdown", "*a "), ("latex", "\\emph{"), ("html", "<div>")]
)
def test_nesting_has_no_limit(format, opener):
    assert nimfasele.fix(opener * 5000 + "او می رود", format).endswith("او می\u200cرود")


@pytest.mark.parametrize(
    ("name", "language_id", "format"),
    [
        ("a.MD", "", "markdown"),
        ("a.srt", "plaintext", "subtitles"),
        ("a.txt", "latex", "latex"),
        ("COMMIT_EDITMSG", "", "commit"),
        ("README", "", "plain"),
        ("a.py", "", None),
        ("Untitled-1", "python", None),
    ],
)
def test_format_by_language_id_or_name(name, language_id, format):
    assert format_of(Path(name), language_id) == format


def test_refusals_say_why():
    with pytest.raises(nimfasele.InputError, match="10,000,000 characters"):
        nimfasele.check("a" * (MOST_CHARACTERS + 1))
    with pytest.raises(nimfasele.InputError, match="unknown format docx"):
        nimfasele.check("", "docx")
