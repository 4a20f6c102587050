"""The guards that make a second fix change nothing, whatever the model says. ^ stands for a half-space."""

import nimfasele


def fix(text):
    once = nimfasele.fix(text.replace("^", "\u200c"))
    assert nimfasele.fix(once) == once
    return once.replace("\u200c", "^")


def test_a_gap_that_goes_round_in_circles_stays_as_written(scripted_model):
    scripted_model(("سر( )کار", "^", "compound"), ("سر(^)کار", " ", "zwnj-for-space"), ("می( )رود", "^", "verb-prefix"))
    assert fix("سر کار می رود") == "سر کار می^رود"
    assert fix("سر^کار می رود") == "سر^کار می^رود"


def test_so_does_one_that_circles_among_other_forms(scripted_model):
    scripted_model(("پس( |^)فردا", "", "split-word"), ("پس()فردا", "^", "compound"), ("می( )رود", "^", "verb-prefix"))
    assert fix("پس فردا می رود") == "پس فردا می^رود"


def test_a_gap_that_was_disputed_only_beside_another_error_is_mended(scripted_model):
    scripted_model(
        ("دانش( )آموز", "^", "compound"), ("دانش(^)آموز ها", " ", "zwnj-for-space"), ("دانش^آموز( )ها", "", "plural")
    )
    assert fix("دانش آموز ها") == "دانش^آموزها"


def test_a_sentence_that_will_not_settle_is_left_alone(scripted_model):
    scripted_model(("(?:سر|^لب)( )لب", "^", "verb-prefix"))
    assert fix("سر" + " لب" * 3) == "سر" + "^لب" * 3
    assert fix("سر" + " لب" * 30) == "سر" + " لب" * 30


def test_a_fix_that_a_later_round_takes_back_is_no_finding(scripted_model):
    scripted_model(("سر( )کار ها", "^", "compound"), ("سر(^)کارها", " ", "zwnj-for-space"), ("کار( )ها", "", "plural"))
    assert [finding.rule for finding in nimfasele.check("سر کار ها")] == ["plural"]
