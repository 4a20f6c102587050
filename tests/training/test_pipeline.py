import json

import numpy as np
import pytest
import torch

from nimfasele import Checker
from nimfasele.checks.spacing import network
from nimfasele.checks.spacing.judge import chances_of_sets
from nimfasele.language import encoding
from nimfasele.language.phrases.chunker import Chunker
from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele_training import loop
from nimfasele_training.judge.perceptron import Perceptron
from nimfasele_training.judge.rows import Rows
from nimfasele_training.main import STAGES, main
from nimfasele_training.onnx_weights import load_exported
from nimfasele_training.phrases.sentences import Silver
from nimfasele_training.phrases.taggers import PhraseNetwork
from nimfasele_training.recipe import RECIPES, load_recipe
from nimfasele_training.spacing.taggers import SpacingNetwork

SMALL = "width=24, hidden=24, table_width=4, dilations=[1, 2], learning_rate=0.02"
SPACING = [f"{role}={{{SMALL}, steps=60, batch=16, window=64}}" for role in ("teacher", "student")]
JUDGE = [
    "judge={width=16, hidden=16, steps=150, batch=32, learning_rate=0.02}",
    "judge_teachers={steps=100, trees=20}",
    "languages={steps=40, batch=100}",
]
SPACING += ["screen={steps=20, batch=8}", *JUDGE]
PHRASES = ["treebanks=['toy']", f"student={{{SMALL}, steps=30, batch=16}}", "fine_tuning={steps=5, batch=8}"]


def train(stage, recipe, data, runs, *settings):
    arguments = [stage, recipe, f"--data={data}", f"--runs={runs}", f"--checkpoints={runs}"]
    assert main([*arguments, *(f"--set={setting}" for setting in settings)]) == 0
    return json.loads((runs / recipe.rpartition("/")[2] / "results.json").read_bytes())


def tiny(encoder, steps=40):
    return f"teacher={{encoder='{encoder}', steps={steps}, batch=8, encoder_learning_rate=0.01, learning_rate=0.01}}"


@pytest.fixture(scope="module")
def runs(tmp_path_factory, data, encoder):
    """Both bundled kinds of model, made from nothing: one a stage at a time, and one by `all`."""
    folder = tmp_path_factory.mktemp("runs")
    for stage in STAGES:
        train(stage, "spacing-scratch", data, folder, *SPACING)
    train("all", "phrases-scratch", data, folder, *PHRASES, tiny(encoder))
    return folder


def test_the_engine_runs_what_the_pipeline_made(runs):
    spacing = Checker(models=runs / "spacing-scratch/models")
    assert spacing.fix("او کتاب های بزرگ را می برد.") == "او کتاب\u200cهای بزرگ را می\u200cبرد."
    assert json.loads((runs / "spacing-scratch/results.json").read_bytes())["other_languages"] == {"ar": 0}
    assert json.loads((runs / "phrases-scratch/results.json").read_bytes())["scores"]["f1"] > 90
    (syntax,) = Chunker(runs / "phrases-scratch/models").analyse(["او کتاب\u200cهای بزرگ را می\u200cبرد"])
    assert [(phrase.start, phrase.end, phrase.links) for phrase in syntax.phrases] == [(0, 2, 0), (3, 16, 1)]


def assert_spacing_agrees(model, path):
    line = encoding.encode("مریم خانه های قدیمی رامیخرد.")
    padded = [np.pad(line.classes, 20, constant_values=encoding.BREAK), np.pad(line.gaps, 20)]
    expected = model(*(torch.tensor(each).long()[None] for each in padded)).softmax(-1)[0, 20:-20]
    _, exported = network.chances(path, line, line.classes > 0, -np.inf)
    np.testing.assert_allclose(exported, expected.detach(), atol=0.05)


def test_torch_and_onnx_agree_on_spacing(runs):
    model = SpacingNetwork(load_recipe("spacing-scratch", SPACING).student).eval()
    loop.load_weights(model, runs / "spacing-scratch/student.pt")
    assert_spacing_agrees(model, runs / "spacing-scratch/models/spacing.onnx")


def test_torch_and_onnx_agree_on_the_judge(runs):
    by_source = torch.load(runs / "spacing-scratch/evidence.pt").values()
    rows = Rows(*map(torch.cat, zip(*by_source, strict=True)))
    numbers, names, *_ = rows.where(rows.weights > 0)
    model = Perceptron(load_recipe("spacing-scratch", SPACING).judge, numbers, names).eval()
    loop.load_weights(model, runs / "spacing-scratch/judge.pt")
    names[::2, 0] = 12345  # a word that it has never met
    exported = chances_of_sets(runs / "spacing-scratch/models/judge.onnx", numbers.numpy(), names.numpy())
    np.testing.assert_allclose(exported, model(numbers, names).softmax(-1).detach(), atol=1e-4)


def test_the_bundled_networks_can_be_read_back():
    spacing, phrases = SpacingNetwork(load_recipe("spacing").student), PhraseNetwork(load_recipe("phrases").student)
    load_exported(spacing, BUNDLED_MODELS / "spacing.onnx")
    assert_spacing_agrees(spacing.eval(), BUNDLED_MODELS / "spacing.onnx")
    load_exported(phrases, BUNDLED_MODELS / "phrases.onnx")
    sentences = [["مریم", "میز\u200cهای", "زیبا", "را", "از", "بازار", "بزرگ", "شهر", "خرید"]]
    (exported,), (tagged,) = Chunker(BUNDLED_MODELS).label(sentences), phrases.eval().tag(sentences)
    assert (exported.tags, exported.parts_of_speech) == (tagged.tags, tagged.parts)


def test_the_default_recipe_needs_nothing_but_the_repository_and_the_data(data, tmp_path):
    small = ["student={steps=1, batch=2, window=64}", "screen={steps=20, batch=4}", "held_out_sources=['third']"]
    results = train("all", "spacing", data, tmp_path, *JUDGE, *small)
    assert results["scores"]["perdt-noised"]["macro_f1"] > 95
    assert results["held_out"]["errors"] > 100 and results["held_out"]["errors_left"] < 10


def test_torch_and_onnx_agree_on_phrases(runs):
    model = PhraseNetwork(load_recipe("phrases-scratch", PHRASES).student).eval()
    loop.load_weights(model, runs / "phrases-scratch/student.pt")
    sentences = [["مریم", "میز\u200cهای", "زیبا", "را", "می\u200cخرد"], ["او"], ["کودک", "کیف\u200cهای", "سنگین"]]
    exported = Chunker(runs / "phrases-scratch/models").label(sentences)
    assert [labels.tags for labels in exported] == [each.tags for each in model.tag(sentences)]


def test_recipes_continue_from_checkpoints_and_ready_labels(runs, data):
    start = [f"{role}.start_from='spacing-scratch/student.pt'" for role in ("teacher", "student")]
    results = train("all", "spacing", data, runs, *SPACING, *start, "teacher.steps=0", "student.steps=1")
    assert results["scores"]["perdt-noised"]["macro_f1"] > 90

    for name in ("silver.txt", "silver.labels"):
        (data / "phrases" / name).write_bytes((runs / "phrases-scratch" / name).read_bytes())
    start = ["student.start_from='phrases-scratch/student.pt'", "student.steps=1", "favoured_sources=['toy']"]
    start += [f"teacher={{{SMALL}, steps=30, batch=16, bfloat16=false}}", "student.bfloat16=false"]
    results = train("all", "phrases", data, runs, *PHRASES, *start, "self_labelled_sources=['toy']")
    assert results["scores"]["f1"] > 90 and results["product"]["highlighted"]["0.5"]["exact"] > 90
    # The bundled network has labelled «او کتاب‌های بزرگ را می‌بیند.»
    own = Silver([(runs / "phrases/silver.txt", runs / "phrases/silver.labels")], lambda _: False)
    assert own[0].tags == [1, 1, 2, 0, 0, 0]


@pytest.mark.parametrize("name", sorted(path.stem for path in RECIPES.glob("papers/*.toml")))
def test_each_of_the_papers_systems_learns(name, runs, data, encoder):
    # A random encoder is slow to learn where a character's neighbours are.
    teacher = tiny(encoder, 600 if name.startswith("bert") else 40)
    results = train("all", f"papers/{name}", data, runs, "treebanks=['toy']", teacher)
    # Always answering with the commonest class would score 28.4.
    assert results["scores"].get("perdt-noised", {}).get("macro_f1", results["scores"].get("f1")) > 31


def test_a_transformer_can_teach_the_spacing_network(runs, data, encoder, tmp_path):
    recipe = tmp_path / "taught.toml"
    recipe.write_text(
        f"extends = 'papers/bert-b'\nstudent = {{kind='convolution', {SMALL}, steps=5, batch=4, window=64}}"
    )
    arguments = ["all", str(recipe), f"--data={data}", f"--runs={runs}", f"--set={tiny(encoder)}"]
    assert main(arguments) == 0
    assert Checker(models=runs / "taught/models").fix("سلام ، دوست") == "سلام، دوست"


def test_compare_tabulates_and_plots(runs, tmp_path, capsys):
    assert main(["compare", f"--runs={runs}", f"--plot={tmp_path / 'plot.png'}"]) == 0
    assert "| Spacing network, from scratch | **" in capsys.readouterr().out
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_an_interrupted_run_resumes_to_the_same_weights(data, tmp_path, monkeypatch):
    settings = [*SPACING, "teacher.steps=6"]
    for stage in ("prepare", "teacher"):
        train(stage, "spacing-scratch", data, tmp_path, *settings)
    unbroken = torch.load(tmp_path / "spacing-scratch/teacher.pt")

    forward, calls = SpacingNetwork.forward, []

    def stopping(*arguments):
        calls.append(None)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return forward(*arguments)

    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(SpacingNetwork, "forward", stopping)
    with pytest.raises(KeyboardInterrupt):
        train("teacher", "spacing-scratch", data, tmp_path, *settings)
    train("teacher", "spacing-scratch", data, tmp_path, *settings)
    assert len(calls) == 7
    torch.testing.assert_close(torch.load(tmp_path / "spacing-scratch/teacher.pt"), unbroken)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["all", "nothing"], "no recipe nothing"),
        (["all", "spacing", "--set=student.stpes=1"], "stpes"),
        (["judge", "judge"], "run the count stage first"),
        (["all", "spacing", "--set=student.noise='loud'"], "student.noise"),
        (["all", "phrases", "--set=fine_tuning.stpes=1"], "fine_tuning.stpes"),
        (["student", "spacing"], "run the teacher stage first"),
        (["prepare", "phrases"], "fa_perdt-ud-dev.conllu* not found"),
    ],
)
def test_mistakes_are_named(arguments, named, data, tmp_path, capsys):
    assert main([*arguments, f"--data={data}", f"--runs={tmp_path}"]) == 2
    assert named in capsys.readouterr().err
