"""Turns prose into a file of each format, with places to type in."""

import re
from pathlib import Path
from typing import NamedTuple

import docx

from nimfasele.formats import FORMATS


class Shape(NamedTuple):
    # What each line of prose becomes. It stands at …, and ‸ is where `keys` go, if not into the prose.
    entry: str
    # Markup or code, typed key by key, so that brackets are open for a while.
    keys: str
    # The file, with its entries at ….
    frame: str = "…"
    # What the first long word of each line becomes.
    bold: str = "…"


class Document(NamedTuple):
    name: str
    text: str
    # The offsets at which words may be typed, and those for the keys of its shape.
    in_prose: list[int]
    in_syntax: list[int]


_TAGS = ' <b>ما</b> <a href="x">او</a>'
_CALL = " + g(b[1], c.d)"
_SCRIPT = Shape('// …\nfunction f(a) {\n  return h(a‸, "name");\n}\n', _CALL)
_CLASS = Shape('  // …\n  int f(int a) {\n    return h(a‸, "name");\n  }\n', _CALL, "class A {\n…}\n")
_JSON = Shape('  "key": "…",‸\n', ' "b": [1, 2],', '{\n…  "last": ""\n}\n')
_YAML = Shape("  key: …\n  other: 1‸\n", "0 # note: [a]", "fa:\n…")
_COMPONENT = Shape("<p>…</p>\n", _TAGS, "<template>\n…</template>\n<script>\nlet a = 1;\n</script>\n", "<b>…</b>")
SHAPES = {
    "plain": Shape("…\n", " (`a`) *1*"),
    "markdown": Shape("…\n\n", " **ما** [او](x) `a`", bold="**…**"),
    "latex": Shape("…\n\n", " \\emph{ما} $x^2$", bold="\\textbf{…}"),
    "html": Shape("<p>…</p>\n", _TAGS, bold="<b>…</b>"),
    "mdx": Shape("…\n\n", " **ما** <B>او</B> {a}", bold="**…**"),
    "rst": Shape("…\n\n", " **ما** ``a`` :ref:`b`", bold="**…**"),
    "typst": Shape("…\n\n", " *ما* #emph[او] $x$", bold="*…*"),
    "asciidoc": Shape("…\n\n", " *ما* `a` <<b>>", bold="*…*"),
    "org": Shape("…\n\n", " *ما* ~a~ [[b][او]]", bold="*…*"),
    "subtitles": Shape("1\n00:00:01,000 --> 00:00:02,000\n…\n\n", " <i>ما</i>"),
    "ass": Shape("Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,…\n", " {\\i1}ما{\\i0}\\N", "[Events]\n…"),
    "commit": Shape("…\n\n", " (`a`) #12"),
    "gettext": Shape('msgid "a"\nmsgstr "…"\n\n', " %s {name}\\n"),
    "xliff": Shape(
        '<trans-unit id="a">\n<source>a</source>\n<target>…</target>\n</trans-unit>\n',
        ' <g id="1">ما</g> %s',
        "<xliff><file><body>\n…</body></file></xliff>\n",
    ),
    "qt": Shape(
        "<message>\n<source>a</source>\n<translation>…</translation>\n</message>\n",
        " &lt;b&gt; %1",
        '<TS language="fa">\n<context>\n…</context>\n</TS>\n',
    ),
    "android": Shape('<string name="a">…</string>\n', " <b>ما</b> %1$s", "<resources>\n…</resources>\n"),
    **dict.fromkeys(("arb", "json-translations", "json"), _JSON),
    **dict.fromkeys(("yaml-translations", "yaml"), _YAML),
    "php-translations": Shape("  'key' => '…',‸\n", " 'b' => [1, 2],", "<?php\nreturn [\n…];\n"),
    "python": Shape('# …\ndef f(a):\n    return h(a‸, "name")\n\n', _CALL),
    **dict.fromkeys(("javascript", "typescript"), _SCRIPT),
    "tsx": Shape("function F(a) {\n  return <p id={h(a‸)}>…</p>;\n}\n", _CALL),
    **dict.fromkeys(("vue", "svelte"), _COMPONENT),
    "php": Shape('// …\nfunction f($a) {\n  return h($a‸, "name");\n}\n', " + g($b[1], $c->d)", "<?php\n…"),
    **dict.fromkeys(("java", "csharp", "dart"), _CLASS),
    "kotlin": Shape('// …\nfun f(a: Int): Int {\n  return h(a‸, "name")\n}\n', _CALL),
    "go": Shape('// …\nfunc f(a int) int {\n\treturn h(a‸, "name")\n}\n', _CALL, "package main\n\n…"),
    "rust": Shape('// …\nfn f(a: i32) -> i32 {\n    h(a‸, "name")\n}\n', _CALL),
}
# An editor opens a notebook's cells as Markdown.
EDITOR_FORMATS = [format for format in FORMATS if format != "notebook"]
_SYNTAX = re.compile(r"""[]["#$%&'*+/<=>@\\^_`{|}~:…‸-]""")


def document(prose: str, format: str, length: int) -> Document:
    """A file of about this length, markup included."""
    shape = SHAPES[format]
    head, tail = shape.frame.split("…")
    parts, at, in_prose, in_syntax = [head], len(head), [], []
    for line in filter(None, map(str.strip, _SYNTAX.sub("", prose).splitlines())):
        if at >= length:
            break
        line = re.sub(r"\w{5,}", lambda word: shape.bold.replace("…", word[0]), line, count=1)
        marked = shape.entry.replace("…", line)
        entry = marked.replace("‸", "")
        if line.count(" ") > 3:
            in_prose.append(at + entry.index(line) + line.rindex(" "))
            in_syntax.append(at + marked.index("‸") if "‸" in marked else in_prose[-1])
        parts.append(entry)
        at += len(entry)
    return Document(_file_name(format), "".join([*parts, tail]), in_prose, in_syntax)


def _file_name(format: str) -> str:
    general = format.removesuffix("-translations")
    file = ".ts" if format == "qt" else FORMATS[general].files[0]
    return ("text" if general == format else "messages.fa") + file if file.startswith(".") else file


def write_word_file(text: str, path: Path) -> None:
    """Each line is a paragraph of two runs."""
    file = docx.Document()
    for line in text.splitlines():
        paragraph, middle = file.add_paragraph(), len(line) // 2
        paragraph.add_run(line[:middle]).bold = True
        paragraph.add_run(line[middle:])
    file.save(str(path))
