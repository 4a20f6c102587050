import json
import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import nimfasele
from nimfasele.language.phrases.chunker import Chunker
from nimfasele.language.phrases.crf import Crf
from nimfasele.language.phrases.encoding import spans
from nimfasele.language.phrases.network import load_phrase_network, word_scores
from nimfasele.language.phrases.reading import marked
from nimfasele.runtime.models import BUNDLED_MODELS


def phrases(text, format="plain"):
    found = nimfasele.noun_phrases(text, format)
    assert all(text[phrase.start : phrase.end] == phrase.text for phrase in found)
    return [(phrase.text, phrase.words) for phrase in found]


def analysed(sentence):
    return Chunker(BUNDLED_MODELS).analyse([sentence])[0]


def ezafes(sentence):
    syntax = analysed(sentence)
    return [end for phrase in syntax.phrases for end in Chunker(BUNDLED_MODELS).ezafes(syntax, phrase)]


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
    assert chunker.analyse(sentences * 40) == [chunker.analyse([sentence])[0] for sentence in sentences] * 40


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
    assert max(phrase.links for phrase in analysed(sentence).phrases) == links


def test_tokens_have_their_places_and_parts_of_speech():
    assert analysed("او  آمد.").tokens == [(0, 2, "او", "PRON"), (4, 7, "آمد", "VERB"), (7, 8, ".", "PUNCT")]


def test_a_sentence_without_words_has_no_syntax_and_disturbs_no_other():
    empty, full, blank = Chunker(BUNDLED_MODELS).analyse(["", "کتاب قدیمی را آورد.", " "])
    assert empty.tokens == blank.tokens == analysed("").tokens == []
    assert full == analysed("کتاب قدیمی را آورد.")


@pytest.mark.parametrize(
    "reading",
    [
        "کتابِ قدیمیِ پدرم را خواندم.",
        "خانهٔ بزرگِ ما در دانشگاهِ تهران است.",
        "تمامِ درخت\u200cهایِ این باغ را بریدند.",
        "این سه کتابِ تازه و خواندنی را خریدم.",
        "مهم\u200cترین خبرِ روز را شنیدم.",
        "کتابی تازه به بررسیِ دقیقِ آن پرداخته است.",
        "دو کیلو برنجِ ایرانی خریدم.",
        "نامهٔ دکتر علی صالحی رسید.",
    ],
)
def test_a_phrase_is_read_with_its_ezafes(reading):
    sentence = re.sub("[\u0650\u0654]", "", reading)
    assert marked(sentence, ezafes(sentence)) == reading


def test_a_written_ezafe_is_not_marked_again():
    sentence = "خانهٔ قدیمیِ پدرم را دیدم."
    assert len(ezafes(sentence)) == 2 and marked(sentence, ezafes(sentence)) == sentence


def test_the_probability_of_a_phrase_is_that_of_all_the_taggings_that_have_it():
    sentence = "در ردهٔ انفرادی زهرا قهرمان شد"
    network = load_phrase_network(BUNDLED_MODELS / "phrases.onnx")
    scores, crf = word_scores(network, [sentence.split()]), Crf(**json.loads(network.metadata["crf"]))
    taggings = np.array(list(product(range(3), repeat=len(scores))))
    moves = np.array(crf.transitions)[taggings[:, :-1], taggings[:, 1:]].sum(1)
    edges = np.take(crf.start, taggings[:, 0]) + np.take(crf.end, taggings[:, -1])
    odds = np.exp(scores[np.arange(len(scores)), taggings].sum(1) + moves + edges)
    found = analysed(sentence).phrases
    assert any(phrase.words > 1 and phrase.probability < 0.9 for phrase in found)
    for phrase in found:
        first = sentence.count(" ", 0, phrase.start)
        has_it = [(first, first + phrase.words) in spans(tags) for tags in taggings.tolist()]
        assert phrase.probability == pytest.approx(odds[has_it].sum() / odds.sum(), abs=0.005)
