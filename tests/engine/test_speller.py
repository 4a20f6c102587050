"""The speller with the bundled models. `^` stands for a half-space."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nimfasele
from nimfasele import Settings
from nimfasele.checks.spelling.letters import ALPHABET, PLAIN, to_letters, to_word
from nimfasele.checks.spelling.lexicon import load_lexicon
from nimfasele.checks.spelling.slips import BY_EAR, JUDGED, find_slips
from nimfasele.checks.spelling.speller import LEXICON, find_doubts
from nimfasele.errors import InputError
from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele.text import characters as ch
from nimfasele.text.edits import apply_edits

RULES = ("spelling", "wrong-word", "hekasre")


def typed(text):
    return text.replace("^", ch.ZWNJ)


def found(text, **options):
    return [finding for finding in nimfasele.check(typed(text), **options) if finding.rule in RULES]


@pytest.mark.parametrize(
    ("rule", "text", "word", "mended"),
    [
        ("spelling", "این مقاله به بررسی نتایح آزمایش می^پردازد.", "نتایح", "نتایج"),
        ("spelling", "دولت باید از تولید داخلی حمیات کند.", "حمیات", "حمایت"),
        ("spelling", "این دقدقه همیشه با من بود.", "دقدقه", "دغدغه"),
        ("spelling", "این روند تا سال آینده ادامه میابد.", "میابد", "می^یابد"),
        ("spelling", "این دارو تاثیرر زیادی بر خواب دارد.", "تاثیرر", "تأثیر"),
        ("spelling", "همهٔ مدرصه^های کشور تعطیل شدند.", "مدرصه^های", "مدرسه^های"),
        ("spelling", "بچه^ها نمی^زارن بخوابم.", "نمی^زارن", "نمی^ذارن"),
        ("spelling", "اين دستكاه خيلي خوب كار مي^كند.", "دستكاه", "دستگاه"),
        ("spelling", "این کار واقغاً سخت است.", "واقغاً", "واقعاً"),
        ("spelling", "او از خواب برخواست و رفت.", "برخواست", "برخاست"),
        ("wrong-word", "این طرح مورد بررسی فرار گرفت.", "فرار", "قرار"),
        ("hekasre", "این گوشی برایه من خیلی گرونه.", "برایه", "برای"),
        ("hekasre", "کتابه من کجاست؟", "کتابه", "کتاب"),
        ("hekasre", "کیفیته ساختش خیلی خوبه.", "کیفیته", "کیفیت"),
        ("hekasre", "این فیلم واقعاً قشنگِ!", "قشنگِ", "قشنگه"),
    ],
)
def test_a_sure_error_is_a_warning_that_fix_all_leaves(rule, text, word, mended):
    (finding,) = found(text)
    assert (finding.rule, finding.level, finding.confident) == (rule, "warning", False)
    assert (finding.written, finding.mended) == (typed(word), typed(mended))
    assert 1 <= len([each for each in finding.suggestions if each.places == 1]) <= 5
    assert typed(word) in nimfasele.fix(typed(text))


@pytest.mark.parametrize(
    "text",
    [
        "دکتر ویتگنشتاین و خانم شیمبورسکا به کوالالامپور رفتند.",
        "کانتینرها را با کوبرنتیز دیپلوی می^کنیم.",
        "نمی^دونم چرا هیشکی جوابمو نمی^ده، دیگه خسته شدم.",
        "بشنو این نی چون شکایت می^کند از جدایی^ها حکایت می^کند",
        "لطفا تاثیر این مساله را حتما بررسی کنید.",
        "کتابِ من روی میزِ کارِ اوست.",
        "بِسْمِ اللَّهِ الرَّحْمَٰنِ الرَّحِیمِ.",
        "او گفت وَ هُوَ لَهُ عالمِ، و رفت.",
        "او گفت: «من عاشقِ...» و ساکت شد.",
        "قراره من فردا برم، بهتره شما بمونید.",
        "این خونه خیلی قشنگه ولی گرونه.",
        "از #استفاه و user_استفاه بگذر.",
    ],
)
def test_right_text_gets_no_finding(text):
    assert found(text) == []


def test_spacing_is_mended_before_the_word_is_read():
    text = "کتاب ها را درخانه استفاه می کنبم."
    edits = [finding.edit for finding in nimfasele.check(text)]
    assert apply_edits(text, edits) == typed("کتاب^ها را در خانه استفاده می^کنیم.")


def test_a_right_word_is_not_doubted_for_its_misspelt_neighbour():
    (finding,) = found("قیمت نان دوباره بالز رفت.")
    assert finding.written == "بالز"


def test_markup_and_code_are_left_alone():
    (finding,) = found("از `استفاه` در **این برنانه** استفاده کنید.", format="markdown")
    assert finding.written == "برنانه"


def test_an_accepted_word_is_right_with_its_inflections():
    text = "این برنانه خوب است. همهٔ برنانه^های ما خوب هستند."
    assert len(found(text)) == 2
    assert found(text, settings=Settings(accepted=["برنانه"])) == []


def test_a_rare_word_that_the_document_repeats_is_a_term():
    lines = ["این برنامه را با گیتخاب بنویسید.", "کدها را در گیتخاب بگذارید.", "حساب گیتخاب خود را بسازید."]
    document = nimfasele.Checker().document("\n".join([*lines[:2], lines[0]]))
    assert [finding.level for finding in document.findings()] == ["warning"] * 3
    document.changes()
    document.update("\n".join(lines))
    assert [finding.level for finding in document.findings()] == ["hint"] * 3
    assert document.changes()[0][0] == 0
    document.update("\n".join(lines[:2]))
    assert [finding.level for finding in document.findings()] == ["warning"] * 2
    assert document.changes()[0][0] == 0


def test_a_habitual_misspelling_is_no_term():
    findings = found("او در جلسه حاظر نشد. در حال حاظر خوبم. آن^ها حاظر به گفتگو نیستند.")
    assert [finding.level for finding in findings] == ["warning"] * 3


def test_a_sentence_gets_the_same_doubts_alone_and_in_a_batch():
    sentences = ["او در جلسه حاظر", "", "نشد و استفاه نکرد.", "abc", "هوا خوبِ", "کتابه من کو؟"]
    together = find_doubts(BUNDLED_MODELS, sentences)
    assert together == [find_doubts(BUNDLED_MODELS, [sentence])[0] for sentence in sentences]
    assert sum(map(len, together)) >= 3


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*"ابتهیِ آ.a1\u200c\u0653ـ\ufffc\ufdd0😀", "استفاه", "خوبِ", " از ", "ب" * 40])).map(
        "".join
    )
)
def test_any_text_gives_doubts_that_lie_on_words(text):
    (doubts,) = find_doubts(BUNDLED_MODELS, [text])
    for doubt in doubts:
        word = text[doubt.start : doubt.end]
        assert word and set(word) <= set(ch.ALL_LETTERS + ch.ALL_MARKS + ch.TATWEEL)
        assert doubt.suggestions and word not in doubt.suggestions


@pytest.mark.parametrize("word", ["کتاب", "در", "مدرسهه", "استفاه"])
def test_the_candidates_are_all_the_words_one_edit_away(word):
    lexicon = load_lexicon(BUNDLED_MODELS / LEXICON)

    def plain(entries):
        return {to_word(row) for row in PLAIN[lexicon.vocabulary.spellings[entries]]}

    edited = set()
    for head, tail in ((word[:cut], word[cut:]) for cut in range(len(word) + 1)):
        edited |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        edited |= {head + letter + rest for letter in to_word(ALPHABET) for rest in (tail, tail[1:])}
    slips = find_slips(lexicon, to_letters([word]))
    assert plain(slips.entries[~np.isin(slips.kinds, [BY_EAR, JUDGED])]) == edited & plain(lexicon.counts > 0) - {word}


def test_no_obscene_word_is_suggested():
    findings = found("آن زن یک جندع بود. این آدم خیلی دیوص و کسکژ است.")
    assert not {each.mended for finding in findings for each in finding.suggestions} & {"جنده", "دیوث", "کسکش"}


@pytest.mark.parametrize("text", ["حافضهه او ضعیف است.", "در ضاهرر همه چیز خوب بود.", "او راه را میابذ."])
def test_a_common_misspelling_is_never_suggested(text):
    suggested = {each.mended for finding in found(text) for each in finding.suggestions}
    assert not suggested & {"حافضه", "ضاهر", "میابد"}


def test_a_lexicon_of_another_layout_is_refused(tmp_path):
    np.savez(tmp_path / LEXICON, layout="words")
    with pytest.raises(InputError, match="another release"):
        nimfasele.Checker(models=tmp_path).check("سلام بر شما")


def test_a_fix_loads_no_speller():
    script = "import sys, nimfasele; nimfasele.fix('استفاه می کنم'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "spacing.judge" in modules and "spelling.speller" not in modules
