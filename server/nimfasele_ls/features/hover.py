"""A hover that explains the findings and the phrase under the cursor. Editors show a diagnostic's message above it."""

from functools import partial

from lsprotocol import types

from nimfasele import Finding
from nimfasele.checks.catalog import RULES
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json
from nimfasele_ls.workers import Priority, Steps


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> Json | None:
        return await server.answer(params.text_document.uri, Priority.FINDINGS, partial(_hover, params.position))


def explanation(analysis: Analysis, finding: Finding) -> str:
    """The rule, the evidence, and what would mend it."""
    voice, rule = analysis.policy.voice, RULES[finding.rule]
    if finding.confident and analysis.document.was_undone(finding):
        verdict = "undone"
    elif finding.confident and not analysis.policy.reason:
        verdict = "fix-all mends"
    else:
        verdict = "clean-up mends" if rule.cleans_up and not analysis.policy.reason else "fix-all leaves"
    lines = [rule.explanation[voice.language], finding.evidence(voice.language)]
    if others := dict.fromkeys(voice.number(analysis.text.line_at(start) + 1) for start, _ in finding.related):
        lines.append(voice.words("other lines", voice.listed(others)))
    lines.append(voice.words(verdict))
    return "\n".join(voice.shown(line) for line in lines if line)


def _hover(place: types.Position, analysis: Analysis) -> Steps[Json | None]:
    if place.line >= len(analysis.text.lines):
        return None
    at, voice = analysis.text.offset(place.line, place.character), analysis.policy.voice
    document = yield from analysis.judged()
    findings = document.findings(at, at)
    phrases = [phrase for step in analysis.phrases(at, at + 1) for phrase in step]
    if not (shown := findings or phrases):
        return None
    parts = dict.fromkeys(explanation(analysis, finding) for finding in findings)
    parts |= dict.fromkeys(voice.say("phrase", voice.quote(document.reading(phrase))) for phrase in phrases)
    # Plain text, so that nothing in the user's words is read as markup.
    return {
        "contents": {"kind": "plaintext", "value": "\n\n".join(parts)},
        "range": analysis.text.range(shown[0].start, max(each.end for each in shown)),
    }
