"""The stages of a noun-phrase recipe."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from nimfasele import Checker, fix
from nimfasele.language.phrases.chunker import Chunker
from nimfasele.language.phrases.encoding import TOKEN
from nimfasele.runtime.models import BUNDLED_MODELS
from nimfasele.text.sentences import split
from nimfasele_training import loop
from nimfasele_training.corpus import letters_of, read_corpus, tested
from nimfasele_training.job import DEVICE, Job, made_by, read_lines
from nimfasele_training.phrases import taggers
from nimfasele_training.phrases.sampling import Sampler
from nimfasele_training.phrases.scoring import Tags, product_scores, tag_scores
from nimfasele_training.phrases.sentences import Sentence, Silver, read_gold, silver_codes, write_gold
from nimfasele_training.phrases.taggers import LONGEST_SENTENCE, Tagger, Words
from nimfasele_training.phrases.treebank import read_treebank
from nimfasele_training.recipe import System, TrainingError


def prepare(job: Job) -> None:
    for name in job.recipe.treebanks:
        write_gold(job.prepared(f"{name}.tsv"), read_treebank(job.source(f"treebanks/{name}.conllu*")))
    if job.recipe.silver and job.recipe.self_labelled_sources:
        _write_silver(job, list(_self_labelled(job)))


def teacher(job: Job) -> None:
    if system := job.recipe.teacher:
        if system.kind == "word2vec":
            taggers.train_word2vec(_plain_sentences(job), system.width, job.recipe.seed, job.output("word2vec.pt"))
        if job.recipe.silver:
            _train_on_silver(job, "teacher", system)
        else:
            _train(job, "teacher", _build(job, system), system, Sampler(_gold(job)))


def label(job: Job) -> None:
    recipe = job.recipe
    if recipe.student and recipe.teacher and not recipe.silver:
        _write_silver(job, _tag_all(_load(job, "teacher", recipe.teacher), _plain_sentences(job)))


def student(job: Job) -> None:
    """A teacher that wrote no labels advises the student as it goes, and so does the network that it starts from."""
    recipe, advisers = job.recipe, []
    if system := recipe.student:
        if recipe.teacher and recipe.silver:
            advisers.append(_load(job, "teacher", recipe.teacher))
            if system.start_from:
                advisers.append(loop.started_from(job, _build(job, system), system).eval())
        _train_on_silver(job, "student", system, advisers)


def export(job: Job) -> None:
    if system := job.recipe.student:
        model = _load(job, "student", system)
        if not isinstance(model, taggers.PhraseNetwork):
            raise TrainingError('only a student of kind "convolution" can be exported')
        model.export([sentence.words for sentence in _gold(job)[::10]], job.output("models/phrases.onnx"))


def evaluate(job: Job) -> None:
    """Scores the last system of the recipe on the gold file's own words, and then the product on its text."""
    gold = read_gold(job.source(job.recipe.scored_on))
    tag, path = _tagger(job)
    started = time.process_time()
    said = tag([sentence.words for sentence in gold])
    speed = sum(len(sentence.words) for sentence in gold) / (time.process_time() - started)
    scores = tag_scores([sentence.tags for sentence in gold], said)
    job.record(scores=scores, per_second=round(speed), megabytes=loop.megabytes(path))
    if job.recipe.student:
        job.record(product=product_scores(gold, Checker(models=path.parent)))


def _tagger(job: Job) -> tuple[Callable[[Words], Tags], Path]:
    if job.recipe.student:
        path = made_by("export", job.output("models/phrases.onnx"))
        return lambda sentences: [labels.tags for labels in Chunker(path.parent).label(sentences)], path
    assert job.recipe.teacher
    model = _load(job, "teacher", job.recipe.teacher)
    return lambda sentences: [sentence.tags for sentence in _tag_all(model, sentences)], job.output("teacher.pt")


def _build(job: Job, system: System) -> Tagger:
    model: Tagger
    match system.kind:
        case "convolution":
            model = taggers.PhraseNetwork(system)
        case "transformer":
            model = taggers.TransformerTagger(system)
        case "word2vec":
            model = taggers.Word2VecTagger(system, made_by("teacher", job.output("word2vec.pt")))
        case _:
            raise TrainingError(f"noun phrases have no system of kind {system.kind}")
    return model.to(DEVICE)


def _load(job: Job, name: str, system: System) -> Tagger:
    return loop.trained(job, name, _build(job, system))


def _train(
    job: Job, name: str, model: Tagger, system: System, sampler: Sampler, advisers: Sequence[Tagger] = ()
) -> None:
    loop.train(job, name, model, system, lambda: model.loss(sampler.draw(system), advisers))


def _train_on_silver(job: Job, name: str, system: System, advisers: Sequence[Tagger] = ()) -> None:
    """Then fine-tunes it on gold."""
    model, silver = _build(job, system), _silver(job)
    sampler = Sampler(_gold(job), silver, _favoured(job, silver))
    # An interrupted fine-tuning brings back the weights of the first run too.
    if not loop.was_interrupted(job, name):
        _train(job, f"{name}-silver", model, system, sampler, advisers)
    _train(job, name, model, replace(system, **job.recipe.fine_tuning, start_from=None), sampler, advisers)


def _tag_all(model: Tagger, sentences: Words, batch: int = 32) -> list[Sentence]:
    order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    tagged: dict[int, Sentence] = {}
    for start in tqdm(range(0, len(order), batch), desc="tagging", unit="batch", mininterval=2):
        members = order[start : start + batch]
        tagged.update(zip(members, model.tag([sentences[index] for index in members]), strict=True))
    return [tagged[index] for index in range(len(sentences))]


def _gold(job: Job) -> list[Sentence]:
    files = [made_by("prepare", job.prepared(f"{treebank}.tsv")) for treebank in job.recipe.treebanks]
    return [sentence for path in files for sentence in read_gold(path)]


def _plain_sentences(job: Job) -> Words:
    return [words for source in read_corpus(job) for words in _sentences("\n".join(source.lines))]


def _sentences(text: str) -> Words:
    return [TOKEN.findall(sentence)[:LONGEST_SENTENCE] for sentence in split(text)[1]]


def _self_labelled(job: Job) -> Iterator[Sentence]:
    for name in tqdm(job.recipe.self_labelled_sources, desc="labelling"):
        sentences = _sentences(fix("\n".join(read_lines(job.source(f"text/{name}.*")))))
        for words, labels in zip(sentences, Chunker(BUNDLED_MODELS).label(sentences), strict=True):
            yield Sentence(words, labels.tags, labels.parts_of_speech)


def _write_silver(job: Job, labelled: Sequence[Sentence]) -> None:
    job.output("silver.txt").write_text("".join(" ".join(s.words) + "\n" for s in labelled), "utf-8")
    job.output("silver.labels").write_text("".join(silver_codes(s) + "\n" for s in labelled), "utf-8")


def _silver(job: Job) -> Silver:
    files = []
    if stem := job.recipe.silver:
        files.append((job.source(f"{stem}.txt*"), job.source(f"{stem}.labels*")))
    if job.recipe.self_labelled_sources or not stem:
        files.append((made_by("prepare" if stem else "label", job.output("silver.txt")), job.output("silver.labels")))
    return Silver(files, tested(job))


def _favoured(job: Job, silver: Silver) -> list[int]:
    paths = [job.source(f"text/{name}.*") for name in job.recipe.favoured_sources]
    wanted = {letters_of(line) for path in paths for line in read_lines(path)} - {""}
    return [index for index, line in enumerate(silver.lines) if letters_of(line) in wanted] if wanted else []
