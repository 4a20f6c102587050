"""The nimfasele command."""

import gc
import os
import sys
from contextlib import suppress

from nimfasele.runtime import memory

# Read when numpy loads. Its threads would cost a sixth of a short run, and the work is shared out in other ways.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Nearly all that a run makes lives to its end, so frequent collections would find nothing.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def run() -> None:
    """Runs the command as a process of its own."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    memory.keep_one_heap()
    from nimfasele.cli.main import main

    status = main()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    # An ordinary exit would spend a tenth of a short run on freeing memory.
    os._exit(status)
