"""The stages that make the speller."""

import json
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random

import numpy as np
from tqdm import tqdm

from nimfasele import Checker
from nimfasele.checks.spelling import speller
from nimfasele.checks.spelling.doubt import DOUBTFUL, SURE
from nimfasele.checks.spelling.trees import JUDGE, RANKER, SCREEN
from nimfasele_training.corpus import Source, read_counted
from nimfasele_training.job import Job, made_by, read_lines
from nimfasele_training.judge.counting import Counts
from nimfasele_training.judge.labels import JUDGED_FILE
from nimfasele_training.judge.labels import read_judged as read_judged_gaps
from nimfasele_training.recipe import Speller
from nimfasele_training.spacing.lexicon import read_lexicon
from nimfasele_training.spelling import cascade, examples, scoring, trees
from nimfasele_training.spelling.labels import Example, read_judged
from nimfasele_training.spelling.rows import Rows, joined, rows_of
from nimfasele_training.spelling.tables import Tables
from nimfasele_training.spelling.vocabulary import count_words, make_vocabulary

EVIDENCE_FILE = "evidence.pickle"


def count(job: Job) -> None:
    """Writes the lexicon, and the evidence on each example from tables that lack its own source."""
    job.source(JUDGED_FILE)
    judged, sources, lexicon = read_judged(job), list(read_counted(job)), read_lexicon(job)
    words, counts = count_words(sources), Counts(job, sources, lexicon, read_judged_gaps(job))
    tables = Tables(job, counts, make_vocabulary(job, words, lexicon), judged)
    tables.without(())[1].save(job.output(f"models/{speller.LEXICON}"))
    _write_evidence(job, tables, _examples(job, judged, sources, words))


def judge(job: Job) -> None:
    """Writes the trees, and scores them on splits by source, so that choices can be made with no test file."""
    rows, totals = pickle.loads(made_by("count", job.output(EVIDENCE_FILE)).read_bytes())
    trained = cascade.train(_settings(job), rows, job.recipe.seed)
    for name, fitted in ((SCREEN, trained.screen), (RANKER, trained.ranker), (JUDGE, trained.judge)):
        trees.export(fitted.trees, fitted.groups, job.output(f"models/{name}"))
    job.record(held_out=_scores(rows, totals, trained))


def evaluate(job: Job) -> None:
    """Scores the whole checker, with this run's speller, on each test file."""
    checker = Checker(models=made_by("judge", job.output(f"models/{JUDGE}")).parent)
    tests = {path.stem: list(map(json.loads, read_lines(path))) for path in job.sources("spelling/*.jsonl")}
    job.record(product={name: scoring.score(checker, rows) for name, rows in tests.items()})


def _settings(job: Job) -> Speller:
    assert job.recipe.speller
    return job.recipe.speller


def _examples(job: Job, judged: Sequence[Example], sources: Iterable[Source], words: Counter[str]) -> list[Example]:
    settings, random = _settings(job), Random(job.recipe.seed)
    right = list(examples.ordinary_in_excerpts(judged, words))
    rare: list[Example] = []
    for source in sources:
        lines = random.sample(source.lines, len(source.lines))
        if source.name in settings.ordinary_sources:
            own = (row for line in lines for row in examples.ordinary(source.name, line, words))
            right += islice(own, settings.ordinary_words)
        if source.name in settings.flawless_sources:
            own = (row for line in lines for row in examples.uncommon(source.name, line, words))
            rare += islice(own, settings.uncommon_words)
    hehs = examples.with_heh(right, settings.hehs, random) + examples.with_heh_before_owner(right)
    right += examples.as_headings(right, random)
    return [
        *judged,
        *right,
        *rare,
        *examples.as_headings(rare, random),
        *examples.with_slips(right, words, examples.NON_WORD, settings.non_words, random),
        *examples.with_slips(right, words, examples.REAL_WORD, settings.real_words, random),
        *hehs,
    ]


def _write_evidence(job: Job, tables: Tables, made: Sequence[Example]) -> None:
    by_source: defaultdict[str, list[Example]] = defaultdict(list)
    totals: defaultdict[str, float] = defaultdict(float)
    for row in made:
        by_source[row.source].append(row)
        totals[row.kind] += row.weight
    parts = [rows_of(own, *tables.without([source])) for source, own in tqdm(by_source.items(), desc="evidence")]
    job.output(EVIDENCE_FILE).write_bytes(pickle.dumps((joined([part for part in parts if part]), totals)))


def _scores(rows: Rows, totals: dict[str, float], trained: cascade.Cascade) -> dict[str, dict[str, float]]:
    """For each kind of example, the weighted percentages that are found surely, found at all, and corrected."""
    kinds, weights = np.array([row.kind for row in rows.examples]), np.array([row.weight for row in rows.examples])
    is_told = trained.chances >= DOUBTFUL
    outcomes = {
        "sure": trained.chances >= SURE["non-word"],
        "found": is_told,
        "corrected": is_told & trained.is_corrected,
    }
    return {
        kind: {name: round(100 * weights @ (has & (kinds == kind)) / total, 3) for name, has in outcomes.items()}
        for kind, total in totals.items()
    }
