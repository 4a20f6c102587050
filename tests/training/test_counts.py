"""The counts that spacing and spelling share."""

import json
import shutil

import numpy as np
import pytest

from nimfasele.errors import InputError
from nimfasele.language import usage
from nimfasele.language.parts import word_hash
from nimfasele.text.characters import ZWNJ
from nimfasele_training.corpus import Source, read_corpus, read_counted
from nimfasele_training.job import Job
from nimfasele_training.judge.counting import Counts
from nimfasele_training.judge.labels import read_judged
from nimfasele_training.recipe import load_recipe
from nimfasele_training.spacing.lexicon import read_lexicon

NEWS = Source("news", "general", [f"پرنده{ZWNJ}ها پرواز کردند"] * 9)
CHAT = Source("chat", "informal", ["پرنده ها پرواز کردن", f"پرنده{ZWNJ}ها پرواز کردند"] * 10)


@pytest.fixture
def job(data, tmp_path):
    return Job(load_recipe("judge"), shutil.copytree(data, tmp_path / "data"), tmp_path / "runs")


def counts_of(job, *sources):
    return Counts(job, [*read_corpus(job), *sources], read_lexicon(job), read_judged(job))


def test_counted_text_is_never_trained_on_and_holds_no_tested_sentence(job):
    (job.data / "counted").mkdir()
    (job.data / "counted/tweets.txt").write_text("هوا خیلی خوبه\nفردا باران می‌بارد\n", "utf-8")
    (job.data / "spelling").mkdir(exist_ok=True)
    (job.data / "spelling/new.jsonl").write_text(json.dumps({"text": "سلام. فردا باران میبارد."}), "utf-8")
    assert "tweets" not in [source.name for source in read_corpus(job)]
    assert list(read_counted(job))[-1] == ("tweets", "informal", ["هوا خیلی خوبه"])


def test_a_word_is_counted_by_register_and_by_source(job):
    (row,) = counts_of(job, NEWS, CHAT).tables().words(np.array([word_hash("پرواز")], np.uint64))
    assert usage.COUNTS[row[[usage.COLLOQUIAL, usage.SOURCES]]] == pytest.approx([20, 2], rel=0.05)


def test_leaving_a_source_out_is_like_never_counting_it(job):
    left_out, never = counts_of(job, NEWS, CHAT).tables(without=["chat"]), counts_of(job, NEWS).tables()
    np.testing.assert_equal(left_out.words, never.words)
    np.testing.assert_equal(left_out.pairs, never.pairs)
    np.testing.assert_equal(*(each.profiles.rows[:, : usage.TIE_COLUMNS] for each in (left_out, never)))


def test_counts_of_another_layout_are_refused(tmp_path):
    usage.save_arrays(tmp_path / "usage.npy", "words", {"words.keys": np.zeros(1)})
    with pytest.raises(InputError, match="another release"):
        usage.load_usage(tmp_path / "usage.npy")
