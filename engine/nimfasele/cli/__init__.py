"""The nimfasele command."""

import os

# Read when numpy loads. Its threads would cost a sixth of a short run, and the work is shared out in other ways.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
