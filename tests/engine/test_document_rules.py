"""Consistency, listed spellings and clean-up. ^ stands for a half-space."""

import pytest

import nimfasele
from nimfasele import Checker, Settings
from nimfasele.checks.consistency.rule import mixed
from nimfasele.text.edits import apply_edits

ZWNJ = "\u200c"


def document(text, format="plain", **settings):
    return Checker(Settings(**settings)).document(text.replace("^", ZWNJ), format)


def fix(text, clean_up=False, **settings):
    once = document(text, **settings).fixed(clean_up)
    assert document(once, **settings).fixed(clean_up) == once
    return once.replace(ZWNJ, "^")


def lines(sure, unsure, words="صفحه نمایش"):
    return f"یک {words}\n" * sure + f"دو {words}\n" * unsure


def test_a_few_confident_uses_do_not_spoil_a_consistent_spelling(scripted_model):
    scripted_model(("یک صفحه( )نمایش", "^", "compound"))
    text = lines(5, 35)
    assert fix(text) == text
    assert [(finding.rule, finding.level) for finding in document(text).findings()] == [("compound", "hint")] * 5


@pytest.mark.parametrize(("sure", "unsure", "usage"), [(3, 1, None), (1, 1, None), (1, 4, (0, 5, 95))])
def test_a_spelling_that_is_mostly_or_plainly_wrong_is_mended_everywhere(scripted_model, sure, unsure, usage):
    scripted_model(("یک صفحه( )نمایش", "^", "compound"), usage=usage)
    assert fix(lines(sure, unsure)) == lines(sure, unsure, "صفحه^نمایش")


def test_a_fix_towards_the_usual_spelling_is_made(scripted_model):
    scripted_model(("یک صفحه( )نمایش", "^", "compound"))
    tied = lines(0, 3, "صفحه^نمایش")
    assert fix(lines(1, 2) + tied) == lines(1, 0, "صفحه^نمایش") + lines(0, 2) + tied


def test_a_ruling_holds_when_the_next_gap_is_mended_too(scripted_model):
    scripted_model(("یک صفحه( )کلید", "^", "compound"), ("کلید( )ها", "", "plural"))
    assert fix(lines(1, 3, "صفحه کلید ها")) == lines(1, 3, "صفحه کلیدها")


def test_a_ruling_leaves_the_next_gap_free(scripted_model):
    scripted_model(("یک دو( )مرحله", "", "split-word"), ("دومرحله( )ای", "^", "clitic"))
    assert fix("یک دو مرحله ای\nباز دو مرحله") == "یک دومرحله^ای\nباز دومرحله"


def test_context_decides_where_two_words_may_be_a_verb(scripted_model):
    scripted_model(("یک قرار( )داد", "", "split-word"))
    assert fix(lines(1, 3, "قرار داد")) == lines(1, 0, "قرارداد") + lines(0, 3, "قرار داد")


@pytest.mark.parametrize(("words", "rule"), [("صفحه نمایش", "compound"), ("هم زمان", "compound"), ("آن ها", "plural")])
@pytest.mark.parametrize(("tied", "joined", "gap"), [(1, 1, "^"), (1, 2, ""), (3, 1, "^")])
def test_fix_all_does_not_turn_one_spelling_into_two(scripted_model, words, rule, tied, joined, gap):
    pattern = words.replace(" ", "( )")
    scripted_model((f"یک {pattern}", "^", rule), (f"دو {pattern}", "", rule), usage=(50, 0, 50))
    assert fix(lines(tied, joined, words)) == lines(tied, joined, words.replace(" ", gap))


def test_an_edit_far_away_changes_a_ruling_and_is_reported(scripted_model):
    scripted_model(("یک صفحه( )نمایش", "^", "compound"))
    open_document = document(lines(1, 0) + "میانه\n")
    assert [finding.level for finding in open_document.findings()] == ["warning"]
    open_document.changes()
    open_document.update(open_document.text + lines(0, 3))
    assert open_document.changes()[0] == (0, 13)
    assert [finding.level for finding in open_document.findings()] == ["hint"]


def test_rulings_reach_every_use_in_a_long_text(scripted_model):
    scripted_model((r"یک \w+( )نما", "^", "compound"))
    words = [f"{word} نما" for word in "آب چشم قطب شب سنگ جهان دست خوش کوه پیش نیم گل رنگ دل".split()]
    text = "".join(lines(2, 1, each) + "سطر دیگر\n" for each in words)
    assert fix(text) == text.replace(" نما", "^نما")


@pytest.mark.parametrize(
    ("written", "mended"), [("می رود", "می^رود"), ("کتاب ها", "کتاب^ها"), ("دانش آموز", "دانش^آموز")]
)
def test_a_plain_error_is_mended_however_consistently_it_is_made(written, mended):
    frames = ["{} را نوشت.", "او گفت {}", "در این جمله {} آمده است.", "({})", "باز هم {} و دیگر هیچ"]
    text = "\n".join(frames * 8)
    assert fix(text.replace("{}", written)) == text.replace("{}", mended)


def test_the_rarer_form_gets_counts_related_places_and_an_offer_to_change_all():
    open_document = document("آن^ها رفتند.\n" * 4 + "آنها آمدند.\nاز آنها بپرس.")
    first, second = open_document.findings()
    assert first.message() == "Two spellings: this document has 4 of «آن·ها» and 2 of «آنها» (· is a half-space)"
    assert "۴ بار" in first.message("fa")
    assert first.related == ((0, 5), (13, 18), (26, 31))
    here, everywhere = first.suggestions
    assert (here.edits, everywhere.edits) == ((first.edit,), (first.edit, second.edit))
    assert everywhere.title() == "Write «آن·ها» in all 2 places"
    assert [[len(each.places) for each in group] for group in open_document.mixed_spellings()] == [[4, 2]]
    assert ZWNJ not in apply_edits(open_document.text, open_document.edits_towards("آنها"))


def test_as_a_warning_consistency_still_gives_the_counts():
    (finding,) = document("آن^ها رفتند. آن^ها آمدند. آنها", rules={"consistency": "warning"}).findings()
    assert (finding.level, finding.counts) == ("warning", (2, 1))


def test_a_spelling_with_hints_against_it_is_no_usual_spelling(scripted_model):
    scripted_model(("(?:یک|دو) صفحه( )نمایش", "^", "compound"), confident=False)
    findings = document(lines(2, 1) + "سه صفحه^نمایش").findings()
    assert [finding.rule for finding in findings] == ["compound"] * 3


@pytest.mark.parametrize(("sure", "unsure", "usual"), [(3, 1, "صفحه^نمایش"), (1, 3, "صفحه نمایش")])
def test_spellings_are_counted_as_the_rulings_leave_them(scripted_model, sure, unsure, usual):
    scripted_model(("یک صفحه( )نمایش", "^", "compound"))
    usage = document(lines(sure, unsure)).usage()
    assert {way: count for way, count in usage.items() if way[:4] + way[5:] == "صفحهنمایش"} == {
        usual.replace("^", ZWNJ): 4
    }


def test_code_and_accepted_spellings_get_no_consistency_hint():
    assert document("آن^ها رفتند. آن^ها آمدند. `آنها`", "markdown").findings() == []
    assert document("آن^ها رفتند. آن^ها آمدند. آنها", accepted=["آنها"]).findings() == []


def test_documents_that_are_each_consistent_may_differ():
    usages = [document(text).usage() for text in ("آنها رفتند. آنها آمدند.", "سلام", "آن^ها رفتند.")]
    assert mixed(usages) == [{"آنها": {0: 2}, f"آن{ZWNJ}ها": {2: 1}}]


def test_an_accepted_spelling_covers_its_inflected_forms_and_no_other_words():
    text = "اين نرم افزار، نرم افزارها، نرم افزارِ من، نرم افزارهایشان و دانش آموز"
    assert fix(text, accepted=["نرم افزار", "دانش آم"]) == text.replace("دانش ", "دانش^")
    assert fix("نرم افزار ها", accepted=["نرم افزار"]) == "نرم افزارها"


def test_a_preferred_spelling_wins_over_the_model_and_the_academy():
    settings = {"preferred": ["دانش آموز", "هیچکس"], "style": "strict"}
    assert fix("هیچ^کس با دانش^آموزان و دانش آموز نبود.", **settings) == "هیچکس با دانش آموزان و دانش آموز نبود."


@pytest.mark.parametrize(
    ("written", "cleaned"),
    [
        ("او ميكوشد و كتابها را مي خواند.", "او می^کوشد و کتاب^ها را می^خواند."),
        ("نان ,پنير ;آمدي ?", "نان، پنیر؛ آمدی؟"),
        ('گفت:" او ميـــرود" و رفت', "گفت: «او می^رود» و رفت"),
        ("آمد?رفت", "آمد؟ رفت"),
    ],
)
def test_letters_and_gaps_are_mended_together(written, cleaned):
    assert fix(written, clean_up=True) == cleaned


def test_a_gap_that_clean_up_makes_follows_the_house_style():
    assert fix("او بصورت رایگان آمد.", clean_up=True, preferred=[f"به{ZWNJ}صورت"]) == "او به^صورت رایگان آمد."


def test_clean_up_skips_a_rule_that_is_off_and_code():
    text = 'علي گفت `كد, "يك"` را ببين?'
    cleaned = nimfasele.fix(text, "markdown", Settings(rules={"latin-punctuation": "off"}), clean_up=True)
    assert cleaned == 'علی گفت `كد, "يك"` را ببین?'


def test_clean_up_hints_do_not_flood_an_editor():
    open_document = document("علي كيك پخت.\n" * 100)
    assert len(open_document.findings()) == 200
    assert len(open_document.findings(brief=True)) == 10
    open_document.changes()
    open_document.edit(0, 7, "سلام")
    assert open_document.changes() == [(0, 9), (62, 74)]


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("نان ،پنیر", "نان، پنیر"),
        ("نان ,پنیر", "نان, پنیر"),
        ("او كيك پخت", "او کیک پخت"),
        ('او "سلام" گفت', "او «سلام» گفت"),
        ("آمد .رفت", "آمد. رفت"),
    ],
)
def test_one_quick_fix_mends_one_slip(written, mended):
    assert {apply_edits(written, each.suggestions[0].edits) for each in nimfasele.check(written)} == {mended}


def test_a_misplaced_latin_comma_is_one_slip_when_cleaning_up():
    assert [each.mended for each in nimfasele.check("نان ,پنیر", settings=Settings().cleaning())] == ["نان، پنیر"]


@pytest.mark.parametrize(
    ("format", "written", "mended"),
    [
        ("markdown", "**پرسش :** چرا؟", "**پرسش:** چرا؟"),
        ("latex", "این روش \\cite{a} . شکل \\ref{b} ، نتیجه است.", "این روش \\cite{a}. شکل \\ref{b}، نتیجه است."),
        ("html", "<p><b>آمد،</b>سپس رفت</p>", "<p><b>آمد،</b> سپس رفت</p>"),
        ("markdown", "فهرست <https://example.org> ، و جز آن", "فهرست <https://example.org>، و جز آن"),
    ],
)
def test_punctuation_beside_markup(format, written, mended):
    assert nimfasele.fix(written, format) == mended


def test_a_dated_form_has_two_suggestions():
    (finding,) = nimfasele.check("او بعنوان معلم آمد.")
    assert [each.mended for each in finding.suggestions] == ["به عنوان", f"به{ZWNJ}عنوان"]


def test_overlapping_edits_are_an_error():
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("abcd", [(0, 2, "x"), (1, 3, "y")])


def test_evidence_says_how_others_write_the_pair(scripted_model):
    scripted_model(("دانش( )آموز", "^", "compound"), usage=(0, 120, 1080))
    (finding,) = nimfasele.check("دانش آموز")
    assert (
        finding.evidence()
        == "How other writers spell it: 90% with a half-space, 10% with a space. Uses counted: 1,200."
    )
    assert nimfasele.check("آمدی ؟")[0].evidence() == ""


CHAIN = "بررسی علل کاهش میزان تولید محصولات کشاورزی کشور"


def test_an_ezafe_chain_spans_its_phrase_and_suggests_nothing():
    open_document = document(f"به {CHAIN.replace(' تولید', chr(10) + 'تولید')} می پردازیم.", "markdown")
    chain, prefix = open_document.findings(brief=True)
    assert (chain.written.split(), chain.counts, prefix.rule) == (CHAIN.split(), (7,), "verb-prefix")
    assert open_document.findings()[0].suggestions == ()
    open_document.ignore(chain)
    assert [finding.rule for finding in open_document.findings()] == ["verb-prefix"]


def test_an_ezafe_chain_can_be_a_warning_that_changes_nothing():
    open_document = document(f"{CHAIN} ضروری است.", rules={"ezafe-chain": "warning"})
    assert [finding.level for finding in open_document.findings()] == ["warning"]
    assert open_document.edits() == []
