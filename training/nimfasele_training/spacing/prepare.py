"""Turns the corpus into streams of clean, encoded text."""

from collections import defaultdict
from random import Random

import numpy as np
from tqdm import tqdm

from nimfasele.language.encoding import encode
from nimfasele.text.characters import ZWNJ
from nimfasele_training.corpus import CLASSICAL, fold, read_corpus
from nimfasele_training.job import Job
from nimfasele_training.judge.labels import read_judged, without_judged
from nimfasele_training.spacing.cleaning import Usage, tidy, tie_affixes, tie_sure_affixes
from nimfasele_training.spacing.lexicon import WORD, Lexicon, read_lexicon
from nimfasele_training.spacing.seams import SeamMarker
from nimfasele_training.spacing.synthetic import Inventor

STREAMS_FILE = "spacing.npz"
# A source is careless when more than this share of its text needed mending.
CARELESS_SHARE = 0.2


def prepare(job: Job) -> None:
    if not (job.recipe.teacher or job.recipe.student):
        return
    random = Random(job.recipe.seed)
    lexicon = read_lexicon(job)
    streams = _by_register(job, lexicon)
    # Modern usage would tie and join what a poet meant as two words.
    classical = streams.pop(CLASSICAL, [])
    usage = Usage((line for lines in streams.values() for line in lines), lexicon)
    streams = {name: [usage.mend(line) for line in tqdm(lines, desc=name)] for name, lines in streams.items()}
    everyday = streams.get("general", []) + 3 * streams.get("informal", [])
    sentences = everyday or [line for lines in streams.values() for line in lines]
    inventor = Inventor(usage, sentences, random)
    count = sum(map(len, streams.values())) // 3
    streams["word-lists"] = [
        inventor.with_other_words(random.choice(sentences)) for _ in tqdm(range(count), desc="word lists")
    ]
    streams["contrasts"] = [inventor.contrast() for _ in tqdm(range(count), desc="contrasts")]
    streams[CLASSICAL] = [WORD.sub(lambda word: usage.unglued_affix(word[0]), line) for line in classical]
    marker, arrays = SeamMarker(usage), {}
    for name, lines in tqdm(streams.items(), desc="encoding"):
        random.shuffle(lines)
        text = fold("\n".join(lines) + "\n")
        arrays[name] = np.stack([*encode(text)[:2], marker.mark(text)])
    np.savez(job.prepared(STREAMS_FILE), allow_pickle=False, **arrays)


def _by_register(job: Job, lexicon: Lexicon) -> dict[str, list[str]]:
    """Lines by careless writers go to a stream of their own, since other slips are likely to remain in them."""
    streams: dict[str, list[str]] = defaultdict(list)
    judged = read_judged(job)
    for source in tqdm(read_corpus(job), desc="cleaning", unit="source"):
        # The judge must learn from scores that the network gives to text it has not seen.
        lines = filter(None, tidy(without_judged(source, judged)))
        if source.register == CLASSICAL:
            streams[CLASSICAL] += (tie_sure_affixes(line, lexicon) for line in lines)
            continue
        pairs = [(line, tie_affixes(line, lexicon)) for line in lines]
        careless = sum(len(a) for a, b in pairs if a != b) > CARELESS_SHARE * sum(len(a) for a, _ in pairs)
        for line, mended in pairs:
            if line != mended or (careless and ZWNJ not in line):
                streams["careless"].append(mended)
            else:
                streams[source.register].append(line)
    return streams
