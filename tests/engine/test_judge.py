"""The decision rule, the evidence, the variants table and the other languages."""

import re
import shutil

import numpy as np
import onnx
import pytest

import nimfasele
from nimfasele import Checker, InputError
from nimfasele.checks.spacing import judge, surroundings, syntax
from nimfasele.checks.spacing.model import SpacingModel
from nimfasele.checks.spacing.naming import name_change
from nimfasele.checks.spacing.network import doubted_gaps
from nimfasele.checks.spacing.variants import VARIANTS, standing
from nimfasele.language.encoding import GAP_TEXT, HALF_SPACE, JOINED, SPACE, encode
from nimfasele.language.other_languages import load_table, save_table
from nimfasele.language.parts import Parts
from nimfasele.language.phrases.encoding import PARTS_OF_SPEECH, TAG_COUNT
from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele.text.characters import NON_JOINERS, ZWNJ


def decision(chances, written=SPACE, never_joins=False, spellings=(0, 0, 0)):
    sets = np.zeros((1, 7), np.float32)
    for gaps, chance in chances.items():
        sets[0, sum(1 << "JSH".index(gap) for gap in gaps) - 1] = chance
    wanted, gain, _ = judge.decide(sets, np.array([written]), np.array([never_joins]), np.array([spellings]))
    return wanted[0] if gain[0] > 0 else written


def test_a_risk_of_harm_outweighs_the_same_risk_of_a_needless_edit():
    assert decision({"H": 0.75, "SH": 0.25}) == HALF_SPACE
    assert decision({"H": 0.75, "S": 0.25}) == SPACE
    assert decision({"H": 0.97, "S": 0.03}) == HALF_SPACE


def test_the_edit_is_the_one_that_most_readings_accept():
    assert decision({"H": 0.3, "JH": 0.3, "J": 0.4}) == JOINED
    assert decision({"H": 0.6, "JH": 0.4}, never_joins=True) == JOINED


def test_of_two_right_spellings_the_usual_one_is_written():
    assert decision({"H": 0.2, "JH": 0.8}) == HALF_SPACE
    assert decision({"H": 0.2, "JH": 0.8}, spellings=(900, 0, 4)) == JOINED


def test_a_proposal_says_how_careful_writers_spell_the_pair():
    (proposal,) = SpacingModel(BUNDLED_MODELS).propose("این نرم افزار تازه است.")
    joined, spaced, tied = proposal.usage
    assert tied > 100 and tied > 3 * (joined + spaced)


def test_the_judge_is_told_the_parts_of_speech_on_each_side_of_a_gap():
    text = "او کتاب خوب را خواند"
    gaps = syntax.read(text, [text.index("خوب"), text.index("خواند")]).reshape(2, 3, -1)
    parts = [[PARTS_OF_SPEECH[word[TAG_COUNT:].argmax()] for word in gap[:2]] for gap in gaps]
    assert parts == [["NOUN", "ADJ"], ["ADP", "VERB"]]


def test_a_second_look_with_the_syntax_spares_a_preposition():
    text = "زیر ساخت این بنا سنگ است."
    assert nimfasele.fix(text) == text


def surroundings_of(text, after):
    encoded = encode(text)
    at = encoded.offsets.searchsorted([text.index(after)]) - 1
    groups = surroundings.read(Parts(encoded), at, doubted_gaps(BUNDLED_MODELS / "spacing.onnx", encoded))
    return [float(np.expm1(groups[name]).sum()) for name in ("other_doubts", "other_half_spaces")]


def test_the_judge_is_told_of_the_other_slips_and_half_spaces_in_the_sentence_and_in_no_other():
    sloppy, tidy = "بچه ها هر روز نامه می نویسند", f"بچه{ZWNJ}ها هر روز نامه می{ZWNJ}نویسند"
    doubts, half_spaces = surroundings_of(sloppy, "نامه")
    assert doubts > 1.8 and half_spaces == 0
    assert surroundings_of(f"می رود\n{tidy}\nمی رود", "نامه") == pytest.approx([0, 2], abs=0.1)


def test_a_half_space_never_cuts_off_a_non_word_in_bulk(monkeypatch):
    monkeypatch.setattr(judge, "weigh", lambda _, evidence, *__: np.eye(7)[[3] * len(evidence.numbers)])
    model = SpacingModel(BUNDLED_MODELS)
    assert [[each.confident for each in model.propose(f"او آن را {verb}.")] for verb in ("میبیند", "میپلکانیدش")] == [
        [True],
        [False],
    ]


def test_the_syntax_stops_at_the_ends_of_the_line():
    assert syntax.read("رفت و\nکتاب خوب\nنیست که", [11]) == pytest.approx(syntax.read("کتاب خوب", [5]), abs=1e-5)


def test_a_sentence_is_judged_the_same_among_thousands():
    sentence, model = "او کتاب های کهنه را می فروشد\n", SpacingModel(BUNDLED_MODELS)
    alone = [proposal[2:] for proposal in model.propose(sentence)]
    assert len(alone) == 2
    assert [proposal[2:] for proposal in model.propose(sentence * 1500)] == alone * 1500


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.example)
def test_each_variant_stands_in_its_example(variant):
    left, right = re.search(r"([^\W\dA-Za-z]+|\w)\|(\w+)", variant.example).groups()
    assert re.fullmatch(variant.left, left) and re.fullmatch(variant.right, right)
    for gap in variant.accepted + variant.doubtful:
        text = variant.example.replace("|", "" if gap == HALF_SPACE and left[-1] in NON_JOINERS else GAP_TEXT[gap])
        assert nimfasele.fix(text) == text
        # It stands whatever a judge might want.
        name = name_change(left, right, gap, (gap + 1) % 3)
        assert name is None if gap in variant.accepted else not (name and name.may_fix)


@pytest.mark.parametrize(
    ("left", "right", "gap"),
    [
        ("به", "روزرسانی", SPACE),
        ("از", "تو", JOINED),
        ("همسایه", "است", HALF_SPACE),
        ("نویسنده", "است", HALF_SPACE),
        ("کرد", "وگفت", HALF_SPACE),
    ],
)
def test_the_variants_hide_no_plain_error(left, right, gap):
    assert standing(left, right, gap) is None


@pytest.mark.parametrize(
    "line",
    [
        "ذهب الولد إلى المدرسة ، ثم عاد إلى بيته .",
        "وکان ابوه یعمل فی السوق ولا یرجع الا لیلا !",
        "میں کل بازار گیا تھا ، وہاں بہت بھیڑ تھی",
        "ئەمڕۆ هەوا زۆر ساردە ، بۆیە لە ماڵەوە دەمێنمەوە",
        "زه هره ورځ ښوونځي ته ځم ، او کتاب لولم",
        "من بو گون بازارا گئتدیم ، چؤرک آلدیم",
    ],
)
def test_other_languages_are_left_alone_and_the_persian_beside_them_is_not(line):
    assert nimfasele.check(line) == []
    assert nimfasele.fix(f"او می گوید «{line}» و کتاب ها را می بندد.") == (
        f"او می{ZWNJ}گوید «{line}» و کتاب{ZWNJ}ها را می{ZWNJ}بندد."
    )


def test_a_folder_of_models_falls_back_on_the_bundled_ones_file_by_file(tmp_path):
    shutil.copy(BUNDLED_MODELS / "spacing.onnx", tmp_path)
    assert Checker(models=tmp_path).fix("او می رود.") == f"او می{ZWNJ}رود."

    own = tmp_path / "all-foreign"
    own.mkdir()
    save_table(own / "languages.npy", np.full_like(load_table(BUNDLED_MODELS / "languages.npy"), 9))
    assert Checker(models=own).fix("او می رود.") == "او می رود."
    with pytest.raises(InputError, match="not a folder of models"):
        Checker(models=tmp_path / "misspelt")


@pytest.mark.parametrize("name", ["spacing.onnx", "judge.onnx", "phrases.onnx", "languages.npy"])
def test_a_model_that_was_made_for_other_features_is_refused(name, tmp_path):
    if name.endswith(".npy"):
        np.save(tmp_path / name, load_table(BUNDLED_MODELS / name))
    else:
        model = onnx.load(BUNDLED_MODELS / name)
        next(entry for entry in model.metadata_props if entry.key == "features").value += " one_more:1"
        onnx.save(model, tmp_path / name)
    with pytest.raises(InputError, match=f"{name} was made for another release"):
        Checker(models=tmp_path).noun_phrases("او می رود.")


def test_the_models_stay_under_32_megabytes():
    assert sum(path.stat().st_size for path in BUNDLED_MODELS.iterdir()) < 32_000_000


def test_typing_ties_a_plain_suffix_at_once_and_waits_with_what_may_be_two_words():
    def typed(text):
        return [edit.text for edit in Checker().document(text, "plain").edits_while_typing(len(text))]

    assert typed("این کتاب ها ") == [ZWNJ]
    assert nimfasele.fix("او با دانش آموز ") == f"او با دانش{ZWNJ}آموز "
    assert typed("او با دانش آموز ") == typed("آنچه از دل خواهم ") == []
    assert typed("او با دانش آموز رفت؟") == [ZWNJ]
