"""The speller's recipe at toy size, and its parts."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest

from nimfasele import Checker
from nimfasele.checks.spelling.evidence import Evidence
from nimfasele.checks.spelling.speller import find_doubts
from nimfasele.checks.spelling.trees import Trees
from nimfasele.errors import InputError
from nimfasele.text.characters import ZWNJ
from nimfasele_training.corpus import Source, read_corpus
from nimfasele_training.job import Job
from nimfasele_training.judge.counting import Counts
from nimfasele_training.judge.labels import read_judged as read_judged_gaps
from nimfasele_training.main import main
from nimfasele_training.recipe import load_recipe
from nimfasele_training.spacing.lexicon import read_lexicon
from nimfasele_training.spelling import trees
from nimfasele_training.spelling.labels import Example
from nimfasele_training.spelling.rows import rows_of
from nimfasele_training.spelling.scoring import score
from nimfasele_training.spelling.tables import Tables
from nimfasele_training.spelling.vocabulary import count_words, make_vocabulary

TOY = [
    "speller={non_words=150, real_words=60, hehs=30}",
    "speller={trees={min_data_in_leaf=3}, judge={num_iterations=60, feature_fraction=1.0}}",
]


@pytest.fixture
def job(data, tmp_path):
    return Job(load_recipe("spelling"), data, tmp_path)


def test_the_engine_runs_what_the_recipe_made(data, tmp_path):
    assert main(["all", "spelling", f"--data={data}", f"--runs={tmp_path}", *(f"--set={line}" for line in TOY)]) == 0
    results = json.loads((tmp_path / "spelling/results.json").read_bytes())
    scores = results["held_out"]
    assert list(results["product"]) == ["slips"]
    assert scores["typo"]["corrected"] > 90 and scores["ok"]["sure"] == 0

    # The shared counts come from the judge recipe.
    assert main(["count", "judge", f"--data={data}", f"--runs={tmp_path}"]) == 0
    models = shutil.copytree(tmp_path / "spelling/models", tmp_path / "judge/models", dirs_exist_ok=True)
    sentences = [f"مریم کتاب{ZWNJ}های {word} را می{ZWNJ}برد." for word in ("سنگی", "سنگین")]
    # The toy has never met the word that the last sentence misspells.
    (doubt,), right, unknown = find_doubts(models, [*sentences, "استفاه"])
    assert (doubt.suggestions, right, unknown) == (("سنگین",), [], [])


def test_scores_tell_found_corrected_and_false():
    def row(text, errors=(), either=()):
        return {"text": text, "errors": [{"start": 8, "end": 12, "right": [each]} for each in errors], "either": either}

    line = "در جلسه حاظر نبودند"
    rows = [
        row(line, ["حاضر"]),
        row(line, ["ناظر"]),
        row(line),
        row(line, either=[(8, 12)]),
        row("همه چیز خوب بود", ["بد"]),
    ]
    assert score(Checker(), rows)["warnings"] == {
        "found": 66.7,
        "corrected": 33.3,
        "false_alarms_per_10000_words": 500,
        "precision": 66.7,
    }


def test_an_example_meets_tables_that_lack_its_source(job):
    sources = [*read_corpus(job), Source("blog", "general", ["او پرنده را برد."] * 20)]
    judged = [Example("blog", "typo", 1, "او ", "پرنذه", " را برد.", "پرنده")]
    counts = Counts(job, sources, read_lexicon(job), read_judged_gaps(job))
    tables = Tables(job, counts, make_vocabulary(job, count_words(sources), read_lexicon(job)), judged)
    whole, left_out = tables.without([]), tables.without(["blog"])
    assert rows_of(judged, *whole).words.tolist() == ["پرنده"]
    assert rows_of(judged, *left_out) is None
    assert len(whole[1].verdicts.keys) == len(left_out[1].verdicts.keys) + 1


def test_the_vocabulary_spells_carefully_and_holds_nothing_obscene(job):
    words = {"تاثیر": 90, "تأثیر": 10, "میرود": 50, f"می{ZWNJ}رود": 40, "جنده": 500, "گوزن": 9, "کمیاب": 1}
    vocabulary = make_vocabulary(job, Counter(words), read_lexicon(job))
    assert set(map(vocabulary.word, range(len(vocabulary.hashes)))) == {"تأثیر", f"می{ZWNJ}رود", "گوزن"}


def test_exported_trees_agree_with_lightgbm_and_refuse_other_features(tmp_path):
    numbers = np.random.default_rng(0).normal(size=(500, 4)).round(1).astype(np.float32)
    evidence = Evidence("shape:4", numbers)
    grown = trees.grow({"num_iterations": 20}, evidence, numbers[:, 0] * numbers[:, 1] > 0, np.ones(500))
    trees.export(grown, evidence.groups, tmp_path / "trees.onnx")
    exported = Trees(tmp_path / "trees.onnx")
    np.testing.assert_allclose(exported(evidence), trees.chances(grown, evidence), atol=1e-5)
    with pytest.raises(InputError, match="another release"):
        exported(Evidence("counts:4", numbers))
