from pathlib import Path

import pytest

import nimfasele
from nimfasele.language.phrases.chunker import Chunker
from nimfasele.runtime.models import BUNDLED_MODELS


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


def test_a_sentence_has_the_same_phrases_wherever_a_window_of_the_network_ends():
    sentences = (Path(__file__).parent / "texts/report.txt").read_text("utf-8").split(". ")
    chunker = Chunker(BUNDLED_MODELS)
    assert chunker.phrases(sentences * 40) == [chunker.phrases([sentence])[0] for sentence in sentences] * 40


def test_text_without_persian_has_none():
    assert phrases("") == phrases("The old book.") == []


@pytest.mark.parametrize(
    ("sentence", "links"),
    [
        ("هزینهٔ تعمیر سقف ساختمان قدیمی زیاد بود.", 4),
        ("این سه کتاب قدیمی را خواندم.", 1),
        ("کتاب قدیمی و دفتر نو و قلم سبز را آوردم.", 1),
        ("نامهٔ دکتر علی اکبر صالحی رسید.", 1),
        ("خبر را از طریق روزنامهٔ محلی شنیدم.", 1),
    ],
)
def test_links_are_counted_and_not_words(sentence, links):
    (found,) = Chunker(BUNDLED_MODELS).phrases([sentence])
    assert max(own for *_, own in found) == links
