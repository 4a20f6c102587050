"""A format's own parser or compiler, which the product does not use, finds the same before and after a fix."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import docutils.core
import docutils.nodes
import html5lib
import pysubs2
import pytest
import typst
import yaml
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from markdown_it import MarkdownIt

import nimfasele
import samples
from nimfasele.formats import FORMATS
from nimfasele.text import characters as ch
from texts import documents

NODE = Path(__file__).with_name("node")
CODE_ELEMENTS = {"code", "pre", "script", "style"}


def without_gaps(structure):
    return re.sub(f"[ \xa0{ch.ZWNJ}{ch.FALSE_HALF_SPACES}]|\\\\u200c", "", str(structure))


def html_structure(page):
    """Code and addresses must be the very same, and other text the same but for its gaps."""

    def walk(element, is_code):
        is_code = is_code or element.tag in CODE_ELEMENTS
        exact = str if is_code else without_gaps
        read_by_people = ("alt", "title", "content")
        attributes = {key: without_gaps(value) if key in read_by_people else value for key, value in element.items()}
        children = [(walk(child, is_code), exact(child.tail or "")) for child in element]
        return element.tag, attributes, exact(element.text or ""), children

    return walk(html5lib.parse(page, namespaceHTMLElements=False), False)


def markdown_structure(source):
    return html_structure(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))


def rst_structure(source):
    tree = docutils.core.publish_doctree(source, settings_overrides={"report_level": 5, "halt_level": 5})
    for message in list(tree.findall(docutils.nodes.system_message)):
        message.clear()  # it quotes the source
    literal = ("literal", "literal_block", "doctest_block", "math")
    return [(node.tagname, node.astext() if node.tagname in literal else "") for node in tree.findall()]


def xml_structure(source):
    return without_gaps(etree.tostring(etree.fromstring(source.encode()), encoding="unicode"))


def loosely(parse):
    return lambda source: without_gaps(parse(source))


def run(command, name):
    """Runs a program on a file of this name, in the current folder."""

    def parse(source):
        program = command.split()[0]
        if not shutil.which(program) or (program == "node" and not (NODE / "node_modules").is_dir()):
            pytest.skip(f"needs {program} and its parser; scripts/install-parsers installs them")
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source, "utf-8")
        environment = {**os.environ, "LC_ALL": "C.UTF-8", "STRUCTURE": str(NODE / "structure.mjs")}
        output = subprocess.check_output(command, shell=True, env=environment, text=True, timeout=300)
        assert output
        return output

    return parse


def node(format):
    return run(f'node "$STRUCTURE" {format} a', "a")


def pandoc(format):
    return loosely(run(f"pandoc --from {format} --to html --wrap none --mathjax a", "a"))


def events(source):
    subtitles = pysubs2.SSAFile.from_string(source)
    return [(each.start, each.end, each.style, each.name, without_gaps(each.text)) for each in subtitles]


STRUCTURES = {
    "markdown": pandoc("markdown-auto_identifiers"),
    "mdx": loosely(node("mdx")),
    "latex": pandoc("latex-auto_identifiers"),
    "html": html_structure,
    "rst": rst_structure,
    "typst": loosely(lambda source: typst.compile(source.encode(), format="html").decode()),
    "asciidoc": loosely(run("asciidoctor --embedded --failure-level WARN --out-file - a", "a")),
    "org": pandoc("org-auto_identifiers"),
    "subtitles": events,
    "ass": events,
    "commit": run("git interpret-trailers --parse a", "a"),
    "notebook": pandoc("ipynb-auto_identifiers"),
    "gettext": loosely(run("msgcat --no-wrap a.po && msgfmt --check-format -o a.mo a.po", "a.po")),
    "xliff": xml_structure,
    "qt": xml_structure,
    "android": loosely(run("aapt2 compile -o . values/a.xml && aapt2 dump apc values_a.arsc.flat", "values/a.xml")),
    "arb": loosely(node("arb")),
    "json-translations": loosely(json.loads),
    "yaml-translations": loosely(yaml.safe_load),
    "php-translations": loosely(run("""php -r 'var_export(@include "a.php");'""", "a.php")),
}


@pytest.mark.parametrize(
    "format", [name for name, row in FORMATS.items() if name != "plain" and not row.is_source_code]
)
def test_a_sample_keeps_its_structure(format, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = samples.written(samples.MARKED[format])
    mended = nimfasele.fix(source, format)
    assert mended != source
    assert STRUCTURES[format](mended) == STRUCTURES[format](source)


@pytest.mark.parametrize(
    ("format", "structure"), [("markdown", markdown_structure), ("html", html_structure), ("rst", rst_structure)]
)
@given(data=st.data())
def test_a_generated_document_keeps_its_structure(format, structure, data):
    source = data.draw(documents(format).filter(lambda text: "\ud83d" not in text))
    assert structure(nimfasele.fix(source, format)) == structure(source)
