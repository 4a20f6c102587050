import pytest

OPTIONS = {"tabSize": 4, "insertSpaces": True}


@pytest.fixture
def typist(start):
    return start(options={"fix_on_type": True})


def type_in(client, uri, keys):
    """Types at the end of the text as an editor would, and returns the text."""
    triggers = client.capabilities["documentOnTypeFormattingProvider"]
    for key in keys:
        client.edit(uri, len(client.texts[uri]), len(client.texts[uri]), key)
        if key in (triggers["firstTriggerCharacter"], *triggers["moreTriggerCharacter"]):
            position = client.position(client.texts[uri], len(client.texts[uri]))
            client.apply(uri, client.about(uri, "onTypeFormatting", position=position, ch=key, options=OPTIONS))
    return client.texts[uri]


def test_correction_while_typing_is_opt_in(client, uri):
    assert type_in(client, client.open("", uri), "او می رود. ") == "او می رود. "


@pytest.mark.parametrize("end", [".", "؟", "\n\n"])
def test_only_the_finished_word_is_mended_until_the_sentence_ends(typist, end):
    uri = typist.open("درخت ها را او ", language="markdown")
    assert type_in(typist, uri, "می بیند ") == "درخت ها را او می\u200cبیند "
    assert type_in(typist, uri, "و شاد است" + end) == "درخت\u200cها را او می\u200cبیند و شاد است" + end


def test_a_word_is_not_joined_before_its_sentence_is_known(typist):
    sentence = "من این را از دل خواهم گفت. "
    assert type_in(typist, typist.open(""), sentence) == sentence


@pytest.mark.parametrize(
    ("language", "opening"), [("markdown", "ببین `"), ("markdown", "---\nslug: "), ("latex", "ببین $")]
)
def test_nothing_is_mended_before_its_closing_mark_is_typed(typist, language, opening):
    assert type_in(typist, typist.open(opening, language=language), "او می رود. ") == opening + "او می رود. "


def test_a_correction_that_was_undone_stays_undone_at_the_end_of_the_sentence(typist):
    uri = typist.open("")
    gap = type_in(typist, uri, "او می رود ").index("\u200c")
    typist.edit(uri, gap, gap + 1, " ")
    assert type_in(typist, uri, "و می خواند. ") == "او می رود و می\u200cخواند. "
    assert typist.fix_all(uri) == typist.texts[uri]
