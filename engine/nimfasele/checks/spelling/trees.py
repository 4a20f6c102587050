"""Runs the speller's three sets of boosted trees."""

from pathlib import Path

from nimfasele.checks.spelling.evidence import Evidence
from nimfasele.checks.spelling.lexicon import Numbers
from nimfasele.runtime.models import expect_features, load_session

# The screen clears most suspects cheaply, the ranker orders the candidates of the rest, and the judge decides.
SCREEN, RANKER, JUDGE = "spelling-screen.onnx", "spelling-ranker.onnx", "spelling-judge.onnx"


class Trees:
    def __init__(self, path: Path) -> None:
        self._path, self._session = path, load_session(path)
        self._groups = self._session.get_modelmeta().custom_metadata_map.get("features")

    def __call__(self, evidence: Evidence) -> Numbers:
        """The chance of a yes for each row."""
        expect_features(self._path, self._groups, evidence.groups)
        chances: Numbers = self._session.run(None, {"numbers": evidence.numbers})[0][:, 0]
        return chances
