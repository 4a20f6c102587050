"""A heading that another file of the project links to is not mended in bulk."""

import pytest

from nimfasele.formats import backlinks, read

HEADINGS = {"markdown": "# کتاب ها\n", "rst": "کتاب ها\n=======\n", "asciidoc": "== کتاب ها\n", "org": "* کتاب ها\n"}


@pytest.fixture
def page(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "docs").mkdir()
    return tmp_path / "docs/guide.md"


def is_held_back(prose):
    at = prose.source.index(" ها")
    return prose.hint_only(at, at + 1)


@pytest.mark.parametrize(
    ("format", "file", "link", "held_back"),
    [
        ("markdown", "README.md", "[a](docs/guide.md#کتاب-ها)", True),
        ("markdown", "a.md", "[a]: /docs/any-slug/#%DA%A9%D8%AA%D8%A7%D8%A8-%D9%87%D8%A7", True),
        ("markdown", "a.md", "[[guide#کتاب ها|a]]", True),
        ("markdown", "a.html", '<a href="https://example.org/guide.html#کتاب-ها">', True),
        ("rst", "a.rst", ":ref:`a <docs/guide:کتاب ها>`", True),
        ("asciidoc", "a.adoc", "xref:guide.adoc#_کتاب_ها[a]", True),
        ("asciidoc", "a.adoc", "<<_کتاب_ها>>", True),
        ("org", "a.org", "[[file:docs/guide.org::*کتاب ها][a]]", True),
        ("markdown", "a.md", "[a](#کتاب-ها) [b](other.md#کتاب-ها) [c](docs/guide.md#درخت-ها)", False),
        ("markdown", "a.md", "[a](https://example.org/wiki/other#کتاب-ها)", False),
    ],
)
def test_links_from_other_files(page, format, file, link, held_back):
    (page.parents[1] / file).write_text(link, "utf-8")
    assert is_held_back(read(HEADINGS[format], format, path=page)) == held_back


def test_an_edit_does_not_search_again(page, monkeypatch):
    page.with_name("a.md").write_text("[a](guide.md#کتاب-ها)", "utf-8")
    prose = read("# کتاب", "markdown", path=page)
    monkeypatch.delattr(backlinks, "find")
    assert is_held_back(prose.edited("# کتاب ها", 6, 6))


def test_a_link_that_is_added_later_is_seen_on_request(page, monkeypatch):
    monkeypatch.setattr(backlinks, "_FRESH_FOR", 1e-9)
    prose = read(HEADINGS["markdown"], "markdown", path=page)
    assert not prose.is_outdated()
    page.with_name("a.md").write_text("[a](guide.md#کتاب-ها)", "utf-8")
    assert prose.is_outdated()


@pytest.mark.parametrize("limit", ["MOST_ENTRIES", "MOST_BYTES"])
def test_any_heading_may_be_linked_in_a_project_too_large_to_search(page, monkeypatch, limit):
    page.with_name("a.md").write_text("text", "utf-8")
    monkeypatch.setattr(backlinks, limit, 1)
    assert is_held_back(read(HEADINGS["markdown"], "markdown", path=page))
