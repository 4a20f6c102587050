import nimfasele


def phrases(text, format="plain"):
    found = nimfasele.noun_phrases(text, format)
    assert all(text[phrase.start : phrase.end] == phrase.text for phrase in found)
    return [(phrase.text, phrase.words) for phrase in found]


def test_a_phrase_spans_its_ezafe_chain():
    assert phrases("😀 دانشجویان جدید دانشگاه به تهران رفتند.")[-2:] == [("دانشجویان جدید دانشگاه", 3), ("تهران", 1)]


def test_phrases_are_found_in_the_mended_text_and_mapped_back():
    assert phrases("کتاب  های قدیمی را به بچه ها می دهم.") == [("کتاب  های قدیمی", 2), ("بچه ها", 1)]


def test_a_phrase_runs_through_markup_and_code_has_none():
    text = "او کتاب **قدیمی** پدرش را خواند.\n\n```\nکتاب قدیمی\n```\n"
    assert phrases(text, "markdown") == [("او", 1), ("کتاب **قدیمی** پدرش", 3)]


def test_text_without_persian_has_none():
    assert phrases("") == phrases("The old book.") == []
