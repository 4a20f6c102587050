import os
import tempfile

from hypothesis import settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# No test may read or write the dictionary of whoever runs it.
_home = tempfile.TemporaryDirectory()
os.environ["XDG_CONFIG_HOME"] = _home.name
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
