"""After any edits the server equals a fresh open, and its fixes equal the engine's."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

import nimfasele
from samples import MARKED, written
from texts import MARKUP, documents

NUMBERS = count()
# Material for the rules that read the whole document or clean it up.
SENTENCES = [
    "آنها رفتند. ",
    "آن\u200cها آمدند.\n",
    "علي آمد, ",
    "صفحه نمایش ",
    "صفحه\u200cنمایش ",
    "او می رود",
    "\n",
    "\r",
    " ",
]
SAMPLES = {"python": "python", "rst": "restructuredtext", "gettext": "po", "javascript": "javascript"}


def pieces(format, most):
    return st.lists(documents(format, 4) | st.sampled_from(SENTENCES), max_size=most).map("".join)


def assert_edits_change_nothing(client, data, text, language, format, new_text):
    uri = client.open(text, f"untitled:edited{next(NUMBERS)}", language)
    for _ in range(data.draw(st.integers(1, 6))):
        text = client.texts[uri]
        if data.draw(st.integers(0, 3)) < 3:
            client.diagnostics(uri)
        places = st.sampled_from([at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"])
        start = data.draw(places)
        client.edit(uri, *sorted([start, data.draw(st.just(start) | places)]), data.draw(new_text))
        if data.draw(st.integers(0, 5)) == 0:
            client.change(uri, None, client.texts[uri])
        if asked := data.draw(st.sampled_from([None, "textDocument/semanticTokens/full", "nimfasele/summary"])):
            client.request(asked, {"textDocument": {"uri": uri}})
    # A last error shows whether the server's text ends where ours does. A save would spare an unfinished one.
    client.edit(uri, len(client.texts[uri]), len(client.texts[uri]), " و او می رود.")
    text = client.texts[uri]
    fresh = client.open(text, uri + "-fresh", language)
    assert client.diagnostics(uri) == client.diagnostics(fresh)
    assert client.about(uri, "semanticTokens/full") == client.about(fresh, "semanticTokens/full")
    view = client.own(uri, "proofread")
    assert view | {"version": 1} == client.own(fresh, "proofread")
    shown = [(each["index"], *client.offsets(text, each["range"]), each["code"]) for each in view["findings"]]
    assert shown == [(n, each.start, each.end, each.rule) for n, each in enumerate(nimfasele.check(text, format))]
    assert client.fix_all(uri) == nimfasele.fix(text, format)
    assert client.fix_all(uri, "source.cleanUp.nimfasele") == nimfasele.fix(text, format, clean_up=True)
    client.close(uri)
    client.close(fresh)
    client.unread.clear()


@settings(max_examples=40)
@given(data=st.data(), format=st.sampled_from(["plain", "markdown", "latex", "html"]))
def test_edits_to_markup(client, data, format):
    assert_edits_change_nothing(client, data, data.draw(pieces(format, 10)), format, format, pieces(format, 2))


@settings(max_examples=15)
@given(data=st.data(), format=st.sampled_from(list(SAMPLES)))
def test_edits_to_code_and_catalogues(client, data, format):
    new_text = st.sampled_from([*SENTENCES, *MARKUP["markdown"], '"', "'", ""])
    assert_edits_change_nothing(client, data, written(MARKED[format]), SAMPLES[format], format, new_text)
