"""Reads damaged samples of each format under caps on time and memory, which end the process if a parser runs away.

PYTHONPATH=tests python tests/engine/formats/fuzz.py ROUNDS [FORMAT...]
"""

import faulthandler
import random
import resource
import signal
import sys

import samples
from nimfasele.formats import FORMATS, painting, read

# Of processor time, so that a busy machine fails nothing. No source here takes a tenth of it.
MOST_SECONDS, MOST_BYTES = 10, 2 << 30
PIECES = [
    *"ابدتهی،؛؟«»۱ \u200c\u200f\u064e\u0654\u2028\x85\0\ud83d😀\ufeff",
    *"\n\r\t*_`$[]{}()<>#%\\\"'|:-=/&!@,;?+~^.x1",
    *(
        "\n\n",
        "    ",
        "```",
        "---\n",
        "<!--",
        "-->",
        "/*",
        "*/",
        '"""',
        "${",
        "<?php ",
        "?>",
        "- ",
        "a: ",
        "<a>",
        "\\u",
    ),
]


def damage(chance, source):
    """A span, and what replaces it: a piece, a part of the source, or very many of either."""
    start, copied = (chance.randrange(len(source) + 1) for _ in range(2))
    end = min(start + chance.choice([0, 0, 0, 1, 2, 30, len(source)]), len(source))
    new = chance.choice([*chance.choices(PIECES, k=3), "", source[copied : copied + chance.randrange(40)]])
    return start, end, new * chance.choice([1] * 15 + [300])


def fuzz(format, seed):
    chance = random.Random(seed)
    prose = read(samples.written(samples.MARKED[format]) * chance.choice([1, 1, 3]), format)
    for _ in range(6):
        start, end, new = damage(chance, prose.source)
        source = prose.source[:start] + new + prose.source[end:]
        prose, fresh = prose.edited(source, start, end, chance.random() < 0.5), read(source, format)
        settled = prose.settled() if prose.unsettled else prose
        assert len(fresh.text) == len(source)
        assert settled.text == fresh.text and (settled._flags == fresh._flags).all(), (format, seed)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    painting.NEAR = 50  # so that a sample has far text too
    faulthandler.enable()
    faulthandler.register(signal.SIGPROF, chain=True)  # shows where it was, and then the signal kills
    for format in sys.argv[2:] or FORMATS:
        print(format, flush=True)
        for seed in range(int(sys.argv[1])):
            signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
            fuzz(format, seed)
