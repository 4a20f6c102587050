"""The rules that change words. ^ stands for a half-space."""

import pytest

import nimfasele
from nimfasele import Checker, Settings, SettingsError
from nimfasele.checks.consistency.rule import mixed
from nimfasele.config.dictionary import dictionary_file
from nimfasele.text.edits import apply_edits

ZWNJ = "\u200c"


def document(text, format="plain", **settings):
    return Checker(Settings(**settings)).document(text.replace("^", ZWNJ), format)


def fix(text, format="plain", clean_up=False, **settings):
    once = document(text, format, **settings).fixed(clean_up)
    assert document(once, format, **settings).fixed(clean_up) == once
    return once.replace(ZWNJ, "^")


def found(rule, text, format="plain", **settings):
    return [finding for finding in document(text, format, **settings).findings() if finding.rule == rule]


def chosen(text, suggestion):
    return apply_edits(text.replace("^", ZWNJ), suggestion.edits).replace(ZWNJ, "^")


def test_marks_are_added_only_by_clean_up_and_only_where_there_is_no_other_reading():
    text = "لطفا رای را تاييد کنيد و سوال ها را بخوانید."
    assert fix(text) == text.replace(" ها", "^ها")
    assert fix(text, clean_up=True) == "لطفاً رای را تأیید کنید و سؤال^ها را بخوانید."
    (hint,) = found("hamza", "او رای داد.", rules={"hamza": "warning"})
    assert (hint.level, hint.mended, hint.edit) == ("hint", "رأی", (4, 5, "أ"))


def test_a_word_with_markup_in_it_or_an_accepted_one_is_left():
    assert fix("**تا**یید و **تایید** شد.", "markdown", clean_up=True) == "**تا**یید و **تأیید** شد."
    assert fix("مساله و مساله^ها", clean_up=True, accepted=["مساله"]) == "مساله و مساله^ها"


@pytest.mark.parametrize(
    ("wrong", "right", "written", "mended"),
    [
        ("اطاق", "اتاق", "اطاق، اطاقی، اطاقم، اطاق ها، اطاق^هایشان", "اتاق، اتاقی، اتاقم، اتاق^ها، اتاق^هایشان"),
        ("ایمیل", "رایانامه", "ایمیلی، ایمیلش، ایمیلِ من", "رایانامه^ای، رایانامه^اش، رایانامهٔ من"),
        (
            "رایانه",
            "کامپیوتر",
            "رایانه^ای، رایانه^ها، رایانه^ی من، رایانهٔ او",
            "کامپیوتری، کامپیوترها، کامپیوتر من، کامپیوتر او",
        ),
        ("کانتنت", "محتوا", "او کانتنتی نوشت و کانتنتش را برد", "او محتوایی نوشت و محتوایش را برد"),
        ("محتوا", "کانتنت", "محتوای آن، محتوایی، محتوایش", "کانتنت آن، کانتنتی، کانتنتش"),
        ("سیستم عامل", "سامانه عامل", "سیستم^عامل و سيستم عامل^ها", "سامانه عامل و سامانه عامل^ها"),
        ("Github", "GitHub", "در Github و github بود", "در GitHub و github بود"),
        ("کار", "شغل", "کار و کارها و کارت و کارگر", "شغل و شغل^ها و کارت و کارگر"),
        ("مادر", "والده", "ما در راه بودیم", "ما در راه بودیم"),
    ],
)
def test_a_replacement_keeps_the_ending_and_spells_it_to_suit(wrong, right, written, mended):
    assert fix(written, replace={wrong: right}) == mended


def test_a_replacement_leaves_code_and_can_be_turned_off():
    pairs = {"اطاق": "اتاق"}
    assert fix("اطاق و `اطاق`", "markdown", replace=pairs) == "اتاق و `اطاق`"
    assert fix("# اطاق", "python", replace=pairs) == "# اطاق"
    assert fix("اطاق", replace=pairs, rules={"replace": "off"}) == "اطاق"


@pytest.mark.parametrize("pairs", [{"الف": ""}, {"": "ب"}, {"الف": 1}, {"الف": 'ب"\n'}, {"الف": "ب", "ب": "الف"}])
def test_a_replacement_that_could_do_harm_is_a_mistake(pairs):
    with pytest.raises(SettingsError, match=r"^replace\."):
        Settings(replace=pairs)


def test_a_finding_that_is_mended_by_hand_offers_to_change_all_and_is_not_confident():
    text = "کتاب را را برد. نان را را خورد."
    first, _ = found("repeated-word", text)
    assert (first.level, first.confident, fix(text, clean_up=True)) == ("warning", False, text)
    assert [chosen(text, each) for each in first.suggestions] == [
        "کتاب را برد. نان را را خورد.",
        "کتاب را برد. نان را خورد.",
    ]


def test_a_word_repeated_across_a_wrapped_line_is_found_and_the_line_end_stays():
    (finding,) = found("repeated-word", "کتاب را\nرا برد.", "markdown")
    assert (finding.written, finding.suggestions, finding.edit.text) == ("را\nرا", (), "")


def test_the_word_being_typed_gets_no_advice_until_the_writer_moves_on():
    open_document = document("سلام\nکتاب را ر")
    open_document.edit(14, 14, "ا", by_writer=True)
    open_document.changes()
    assert open_document.findings() == []
    open_document.edit(0, 0, "و", by_writer=True)
    assert open_document.changes() == [(0, 5), (6, 16)]
    assert [finding.rule for finding in open_document.findings()][-1:] == ["repeated-word"]


@pytest.mark.parametrize(
    ("written", "plainer"),
    [
        ("مورد استفاده قرار می^گیرد", ["به کار می^رود", "استفاده می^شود"]),
        ("به اتمام خواهد رسید", ["تمام خواهد شد", "پایان خواهد یافت"]),
        ("به رشته تحریر درنیاورده^ام", ["ننوشته^ام"]),
        ("تماس حاصل بفرمایید", ["تماس بگیرید"]),
    ],
)
def test_wordy_usage_is_found_in_any_tense_once_asked_for(written, plainer):
    assert found("wordy", f"این {written}.") == []
    (finding,) = found("wordy", f"این {written}.", rules={"wordy": "hint"})
    assert [each.mended.replace(ZWNJ, "^") for each in finding.suggestions] == plainer


def test_advice_on_words_with_a_gap_to_mend_overlaps_no_fix():
    text = "هوا خوب می باشد."
    findings = document(text, rules={"wordy": "warning"}).findings()
    assert apply_edits(text, [finding.edit for finding in findings]) == f"هوا خوب می{ZWNJ}باشد."
    assert [chosen(text, each.suggestions[0]) for each in findings if each.rule == "wordy"] == ["هوا خوب است."]


@pytest.mark.parametrize(
    ("usual", "rare"),
    [
        ("این چارچوب است", "این چهارچوب است"),
        ("خانهٔ ما", "خانه^ی ما"),
        ("خانه^ی ما", "خانۀ ما"),
        ("با ۱۲ نفر", "با 12 نفر"),
    ],
)
def test_consistency_sees_letters_ezafes_and_digits_but_never_changes_them_unasked(usual, rare):
    text = f"{usual}\n" * 3 + f"{rare}\n" * 2
    first, _ = found("consistency", text)
    assert first.counts == (3, 2)
    assert chosen(text, first.suggestions[1]) == f"{usual}\n" * 5
    assert fix(text, clean_up=True, rules={"consistency": "warning"}) == text
    assert len(mixed([document(usual).usage(), document(rare).usage()])) == 1


def test_a_number_in_a_name_or_version_is_no_mixed_digit():
    assert found("consistency", "با ۱۲ نفر و ۳ بار با Python 3 و نسخهٔ 2.4.1 و با 4K") == []


def test_no_hint_leads_to_a_form_that_the_strict_style_or_the_digits_rule_rejects():
    assert found("consistency", "دیده شده^است. گفته شده^است. خوانده شده است.") == []
    assert [each.mended for each in found("consistency", "دیده شده^است. خوانده شده است.")] == ["شده است"]
    assert found("consistency", "با 1 تن و با 2 تن و با ۳ تن", latin_digits=True) == []


def test_the_writers_dictionary_holds_in_every_project(tmp_path):
    dictionary_file().parent.mkdir(exist_ok=True)
    dictionary_file().write_bytes("\ufeffدرخت ها\r\n\r\n".encode())
    (tmp_path / "nimfasele.toml").write_text('accepted = ["الف"]', "utf-8")
    try:
        assert nimfasele.find_project(tmp_path).settings.accepted == ("درخت ها", "الف")
    finally:
        dictionary_file().unlink()


def test_a_phrase_that_ends_in_a_longer_replacement_stays_inside_its_text():
    phrases = document("او کتاب را برد به دبی", replace={"دبی": "امارات متحده"}).phrases()
    assert phrases[-1].text == "دبی"
