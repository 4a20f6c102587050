"""An edit paints only a part again, and must give what a fresh read gives."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import samples
from nimfasele.formats import FORMATS, painting, read

KEYS = [
    *"اب،. \u200c" * 3,
    *"\n\n\r*_`$[]{}<>#%\\\"'|:-=/&!@,x1😀",
    *("", "", "", "", "\n\n", "    ", "```", "---\n", "<!--", "-->", "{% raw %}", "nimfasele: off", "[درخت ها]: x\n"),
]
# Parts that repeat, so that there is more to a document than an edit reads again.
BOOKS = {
    "plain": "او کتاب را خواند\n",
    "markdown": "او **کتاب** را خواند.\n\n",
    "mdx": "او <b>کتاب</b> را خواند.\n\n",
    "latex": "او \\emph{کتاب} را خواند.\n\n",
    "html": "<p>او <b>کتاب</b> را خواند.</p>\n",
    "rst": "او *کتاب* را خواند.\n\n",
    "org": "او *کتاب* را خواند.\n\n",
    "asciidoc": "او *کتاب* را خواند.\n\n",
    "typst": "او *کتاب* را خواند.\n\n",
}


def edit(prose, start, end, new):
    return prose.edited(prose.source[:start] + new + prose.source[end:], start, end)


def looks(prose):
    return list(zip(prose.text, prose._flags.tolist(), strict=True))


def painted_lengths(monkeypatch):
    lengths, paint = [], painting.Painter.paint
    monkeypatch.setattr(painting.Painter, "paint", lambda *given: lengths.append(len(given[1])) or paint(*given))
    return lengths


def check_random_edits(format, seed, count=8):
    chance = random.Random(seed)
    sample = samples.written(samples.MARKED[format])
    text = (sample + "\n" + BOOKS.get(format, "") * chance.choice([3, 60])) * chance.choice([1, 2])
    prose = read(chance.choice([text, "\ufeff" + text.replace("\n", "\r\n")]), format)
    start = 0
    for _ in range(count):
        start = min(start, len(prose.source)) if chance.random() < 0.5 else chance.randrange(len(prose.source) + 1)
        end, new = min(start + chance.choice([0, 0, 0, 1, 2, 30]), len(prose.source)), chance.choice(KEYS)
        old, prose = prose, edit(prose, start, end, new)
        fresh = read(old.source[:start] + new + old.source[end:], format)
        assert prose.source == fresh.source
        now, before = looks(prose), looks(old)
        assert now == looks(fresh), (seed, old.source[max(0, start - 30) : start], old.source[start:end], new)
        first, last = prose.changed
        assert first <= start and start + len(new) <= last
        assert now[:first] == before[:first] and now[last:] == before[len(before) - len(now[last:]) :]
        start += len(new)


@pytest.mark.parametrize("format", FORMATS)
def test_edits_equal_a_fresh_read(format):
    for seed in range(12):
        check_random_edits(format, seed)


def test_no_damaged_sample_hangs_or_crashes_a_parser():
    fuzz = Path(__file__).with_name("fuzz.py")
    environment = {**os.environ, "PYTHONPATH": str(fuzz.parents[2]), "OPENBLAS_NUM_THREADS": "1"}
    assert subprocess.check_output([sys.executable, fuzz, "30"], env=environment, text=True).split() == list(FORMATS)


@pytest.mark.parametrize(
    ("format", "part", "key"),
    [
        *((format, part, key) for format, part in BOOKS.items() for key in "ب*"),
        ("markdown", "او کتاب را خواند.\n", "ب"),
        ("markdown", "- او کتاب را خواند.\n", "*"),
        ("python", "# او کتاب را خواند.\n", "ب"),
    ],
)
def test_an_edit_parses_little_of_a_book(format, part, key, monkeypatch):
    prose, lengths = read(part * 2000, format), painted_lengths(monkeypatch)
    at = len(part) * 1000 + part.index("را") + 1
    assert edit(prose, at, at, key).changed[1] - at < len(part)
    assert sum(lengths) < 500


@pytest.mark.parametrize(("format", "keys"), [("html", '<a href="x">'), ("typst", "$x$"), ("mdx", "{a}")])
def test_an_open_mark_is_read_far_only_when_asked(format, keys, monkeypatch):
    prose, lengths = read(BOOKS[format] * 2000, format), painted_lengths(monkeypatch)
    typed = [prose]
    for at, key in enumerate(keys, prose.source.index("را", 500)):
        source = typed[-1].source
        typed.append(typed[-1].edited(source[:at] + key + source[at:], at, at, near_only=True))
    assert max(lengths) < 2 * painting.NEAR
    assert any(each.unsettled for each in typed) and not typed[-1].unsettled
    for each in typed:
        assert looks(each.settled() if each.unsettled else each) == looks(read(each.source, format))


@pytest.mark.parametrize("key", "x{<")
@pytest.mark.parametrize(
    ("format", "frame", "part"),
    [
        ("python", "class A:\n{}", '    a = "او کتاب را خواند"\n'),
        ("java", "class A {{\n{}}}", 'String a = "او کتاب را خواند";\n'),
        ("json-translations", '{{"a": {{{}"z": 1}}}}', '"b": "او کتاب را خواند",\n'),
        ("yaml-translations", "fa:\n{}", "  a: او کتاب را خواند\n"),
        ("php-translations", "<?php return [{}];", "'b' => 'او کتاب را خواند',\n"),
        ("php", "<p><?php\n{}?></p>", "f('او کتاب را خواند');\n"),
        ("vue", "<script>\n{}</script>", "f('او کتاب را خواند');\n"),
        ("android", "<resources>{}</resources>", '<string name="a">او کتاب را خواند</string>\n'),
        ("xliff", "<xliff>{}</xliff>", "<unit><target>او کتاب را خواند</target></unit>\n"),
    ],
)
def test_any_key_paints_little_of_code(format, frame, part, key, monkeypatch):
    source = frame.format(part * 300)
    prose, lengths = read(source, format), painted_lengths(monkeypatch)
    at = source.index("را", len(source) // 2)
    edited = edit(edit(prose, at, at, key), at, at + 1, "")
    assert edited.text == prose.text
    assert 0 < sum(lengths) < 1000


@pytest.mark.parametrize(
    ("format", "source", "old", "new"),
    [
        ("json-translations", '{"ad": {"a": "یک", "b": "دو", "c": "سه"}}', "ad", "id"),
        ("php-translations", "<?php return [['یک', 'دو', 'سه'] , 'b'];", " , ", " => "),
        ("php-translations", "<?php return ['a' . ['یک', 'دو', 'سه']];", ".", "+"),
        ("python", '# a\n\n# b\n"""یک"""', "# a", "a"),
        ("python", "# a\n# یک\n# دو\n# سه", "a", "```"),
        ("yaml", "a: یک دو سه # b", "دو", "{"),
        ("tsx", "<p>یک <b>دو</b> سه <b>دو</b> سه</p>", "p", "pre"),
    ],
)
def test_an_edit_reaches_all_that_it_decides(format, source, old, new):
    prose, at = read(source, format), source.index(old)
    assert looks(edit(prose, at, at + len(old), new)) == looks(read(source.replace(old, new, 1), format))


def test_translations_after_a_broken_tag_get_hints():
    source = "<resources><string>یک</string><string>a <b</string><string>کتاب ها</string></resources>"
    prose, at = read(source, "android"), source.index(" ها")
    assert "کتاب ها" in prose.text
    assert prose.hint_only(at, at + 1)
    assert not prose.hint_only(*[source.index("یک") + 1] * 2)
