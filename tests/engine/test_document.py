"""What only a document can do. ^ stands for a half-space."""

import pytest

from nimfasele import Checker, Settings
from nimfasele.text import sentences


def typed(text):
    return text.replace("^", "\u200c")


def shown(text):
    return text.replace("\u200c", "^")


def document(text, format="plain", **settings):
    return Checker(Settings(**settings)).document(typed(text), format)


def make(open_document, edits):
    for edit in reversed(edits):
        open_document.edit(*edit)


def save(open_document):
    edits = open_document.edits()
    open_document.offer(edits)
    make(open_document, edits)
    return shown(open_document.text)


def type_in(text, format="plain"):
    """Types a character at a time, with correction while typing. Returns the text after each."""
    open_document, seen = document("", format), []
    for character in typed(text):
        end = len(open_document.text)
        open_document.edit(end, end, character)
        if character in " \n.،؛:؟!)»":
            make(open_document, open_document.edits_while_typing(end + 1))
        seen.append(shown(open_document.text))
    return seen


def test_an_edit_reads_only_its_own_sentence_again(monkeypatch):
    open_document = document("".join(f"او {n} بار می رود. کتاب ها را برد.\n" for n in range(50)))
    open_document.changes()
    proofreader = open_document.checker.proofreader
    mend, sentences = proofreader.mend, []
    monkeypatch.setattr(proofreader, "mend", lambda new, *rest: sentences.extend(new) or mend(new, *rest))
    at = open_document.text.index("20")
    open_document.edit(at, at, "و ")

    assert [open_document.text[start:end] for start, end in open_document.changes()] == [
        "او و 20 بار می رود. کتاب ها را برد."
    ]
    assert sentences == ["او و 20 بار می رود."]
    assert open_document.changes() == []


def test_a_long_poem_is_read_and_reported_line_by_line():
    open_document = document("".join(f"بیت {n} را می خوانم\n" for n in range(100)), "markdown")
    open_document.changes()
    at = open_document.text.index("50")
    open_document.edit(at, at, "و ")
    assert [open_document.text[start:end] for start, end in open_document.changes()] == ["بیت و 50 را می خوانم"]


def test_work_can_stop_between_batches_and_survives_an_edit():
    text = "".join(f"او {n} بار می رود.\n" for n in range(200))
    open_document = document(text)
    assert all(open_document.work(size=500) for _ in range(3))
    open_document.edit(0, 400, "")
    assert open_document.findings() == document(text[400:]).findings()
    assert not open_document.work()


def test_a_fix_runs_no_phrase_network(monkeypatch):
    monkeypatch.setattr("nimfasele.language.phrases.chunker.Chunker.analyse", None)
    assert shown(document("بررسی علل کاهش میزان تولید محصولات کشاورزی کشور آغاز می شود.").fixed(True)).endswith(
        "می^شود."
    )


def test_a_selection_and_a_rule_narrow_fix_all():
    open_document = document("او می رود. کتاب ها را برد. علي می آید.")
    assert [edit.start for edit in open_document.edits()] == [5, 15, 33]
    assert [edit.start for edit in open_document.edits(10, 20)] == [15]
    assert [edit.start for edit in open_document.edits(rule="verb-prefix")] == [5, 33]
    assert open_document.edits(rule="arabic-letter") == [(29, 30, "ی")]


def test_a_sentence_goes_on_over_a_wrapped_line():
    text = '> او گفت "کتاب ها را\r\n> می خوانم" و رفت.'
    assert shown(document(text, "markdown").fixed(clean_up=True)) == "> او گفت «کتاب^ها را\r\n> می^خوانم» و رفت."


def test_a_no_break_space_goes_only_where_no_space_belongs():
    text = "او\xa0می\xa0رود\xa0، کار\xa0ها \xa0ماند."
    assert shown(document(text).fixed()) == "او\xa0می^رود، کارها \xa0ماند."


@pytest.mark.parametrize("undo", ["small", "whole", "retype"])
def test_a_fix_that_is_taken_back_is_not_made_again(undo):
    open_document = document("او می رود.\nاو می رود.\nاو می رود.")
    assert save(open_document) == "او می^رود.\nاو می^رود.\nاو می^رود."
    if undo == "small":
        open_document.edit(16, 17, " ")
    elif undo == "whole":
        open_document.update(typed("او می^رود.\nاو می رود.\nاو می^رود."))
    else:
        open_document.edit(14, 20, "")
        for index, character in enumerate("می رود"):
            open_document.edit(14 + index, 14 + index, character)
    open_document.edit(0, 0, "او می رود.\n")

    assert len(open_document.findings()) == len(open_document.edits(by_hand=True)) == 2
    assert save(open_document) == "او می^رود.\nاو می^رود.\nاو می رود.\nاو می^رود."
    assert open_document.edits() == []


def test_one_undo_of_many_fixes_is_followed_through_changes_of_length():
    text = "نان ،پنیر و کار ها را درخانه می بینم ."
    open_document = document(text)
    open_document.offer(open_document.edits())
    open_document.update(open_document.fixed())
    open_document.update(text)
    assert open_document.edits() == []


def test_a_fix_that_was_offered_but_not_made_is_offered_again():
    open_document = document("او می رود.")
    open_document.offer(open_document.edits())
    open_document.edit(0, 0, "و ")
    assert save(open_document) == "و او می^رود."


def test_an_ignored_finding_stays_hidden_through_edits_and_new_settings():
    open_document = document("نان ،پنیر\nنان ،پنیر")
    open_document.changes()
    open_document.ignore(open_document.findings()[1])
    assert open_document.changes() == [(10, 19)]
    open_document.edit(0, 0, "یک ")
    open_document.configure(Checker(Settings(style="strict")), "plain")
    assert [finding.start for finding in open_document.findings()] == [3]
    assert open_document.fixed() == "یک نان، پنیر\nنان ،پنیر"


def test_ignoring_one_quote_ignores_its_partner():
    open_document = document('او "گلستان" را خواند.')
    open_document.ignore(open_document.findings()[0])
    assert open_document.findings() == open_document.edits(clean_up=True) == []


def test_the_spelling_of_a_finding_has_no_markup():
    open_document = document("**كتاب** ها را ببر", "markdown", rules={"arabic-letter": "off"})
    assert open_document.spelling(*open_document.findings()) == ("کتاب ها", typed("کتاب^ها"))


def test_a_settled_fix_is_made_when_its_word_is_finished():
    assert type_in("نان ، و")[-3:] == ["نان ،", "نان، ", "نان، و"]
    assert type_in("او به خانه نمی رود و")[-3:] == ["او به خانه نمی رود", "او به خانه نمی^رود ", "او به خانه نمی^رود و"]


@pytest.mark.parametrize("text", ["او رفت . . . و آمد ", "او رفت : ) و آمد ", "او رفت ))) و آمد ", "او رفت ... و آمد "])
def test_typing_makes_no_edit_that_a_continuation_would_undo(text):
    assert document(text).edits() == []
    assert type_in(text)[-1] == text


@pytest.mark.parametrize(
    ("format", "text", "mended"),
    [
        ("plain", "او گفت : سلام کردم.", "او گفت: سلام کردم."),
        ("plain", "او گفت : سلام\n", "او گفت: سلام\n"),
        ("plain", "او رفت . ما ", "او رفت. ما "),
        ("markdown", "او گفت : سلام\n\n", "او گفت: سلام\n\n"),
    ],
)
def test_other_fixes_wait_for_the_end_of_the_sentence(format, text, mended):
    assert type_in(text, format)[-2:] == [text[:-1], mended]


@pytest.mark.parametrize("text", ["دستور `او نمی رود و ", "---\ntitle: او نمی رود و "])
def test_typing_leaves_an_unclosed_construct_alone(text):
    assert type_in(text, "markdown")[-1] == text


@pytest.mark.parametrize("joint", ["، ", " و ", " "])
def test_a_run_with_no_full_stop_is_read_in_pieces_and_loses_no_fix_at_a_mark_or_conjunction(joint):
    text = joint.join(f"او {n} بار به خانه می رود" for n in range(1000))
    starts, pieces = sentences.split(text)
    assert max(map(len, pieces)) < 2_000
    assert (
        " ".join(pieces) == text
        and [text[at : at + len(each)] for at, each in zip(starts, pieces, strict=True)] == pieces
    )
    assert document(text).fixed().count("می رود") <= (len(pieces) if joint == " " else 0)
