"""What the writer can do about findings, as code actions. This runs on the workers."""

from collections.abc import Iterable, Iterator

from nimfasele import Edit, Finding
from nimfasele.checks.catalog import RULES
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.policy import WithheldError
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json
from nimfasele_ls.workers import Steps

QUICK_FIX, FIX_ALL, CLEAN_UP = "quickfix", "source.fixAll.nimfasele", "source.cleanUp.nimfasele"
ACCEPT_SPELLING, PREFER_SPELLING = "nimfasele.acceptSpelling", "nimfasele.preferSpelling"
ACCEPT_EVERYWHERE = "nimfasele.acceptEverywhere"
TURN_RULE_OFF, IGNORE_HERE, APPLY_EDIT = "nimfasele.turnRuleOff", "nimfasele.ignoreHere", "nimfasele.applyEdit"


def finding_actions(server: Server, analysis: Analysis, finding: Finding) -> Iterator[Json]:
    """One finding's own quick fixes, in the order of the menu."""
    voice, uri, diagnostic = analysis.policy.voice, analysis.uri, analysis.diagnostic(finding)

    def action(does: str, title: str) -> Json:
        return {"title": title, "kind": QUICK_FIX, "diagnostics": [diagnostic], "data": {"does": does}}

    def command(does: str, subject: str, name: str, *arguments: object, says: str = "") -> Json:
        title = voice.say(says or does, subject)
        return action(does, title) | {"command": {"title": title, "command": name, "arguments": [uri, *arguments]}}

    for rank, suggestion in enumerate(finding.suggestions):
        changes_all = suggestion.places > 1
        if not (changes_all and analysis.policy.reason):
            title = voice.shown(suggestion.title(voice.language, quote=voice.quote))
            yield action("changeAll" if changes_all else "fix", title) | {
                "isPreferred": finding.confident and not rank,
                "edit": workspace_edit(server, analysis, suggestion.edits),
            }
    yield command("ignore", voice.spelling(finding.written), IGNORE_HERE, diagnostic["range"], finding.rule)
    rule, has_project = RULES[finding.rule], server.folder_of(analysis.path)
    if rule.obeys_accepted:
        written, mended = analysis.document.spelling(finding)
        if has_project:
            says = "add to dictionary" if rule.fixed_by == "hand" else "accept"
            yield command("accept", voice.spelling(written), ACCEPT_SPELLING, written, says=says)
        if rule.stage == "words":
            yield command("acceptEverywhere", voice.spelling(written), ACCEPT_EVERYWHERE, written)
        elif has_project and mended not in analysis.policy.config.project.settings.preferred:
            yield command("prefer", voice.spelling(mended), PREFER_SPELLING, mended)
    if has_project:
        yield command("turnOff", finding.rule, TURN_RULE_OFF, finding.rule)


def bulk_action(analysis: Analysis, does: str, subject: str = "", kind: str = QUICK_FIX, **data: object) -> Json:
    """An action on many places. Its edit is left to `with_edit`, since few are ever chosen."""
    title = analysis.policy.voice.say(does, subject)
    data = {"does": does, "uri": analysis.uri, "byHand": True, **data}
    return {"title": title, "kind": kind, "data": data}


def with_edit(server: Server, action: Json, analysis: Analysis) -> Steps[Json]:
    return action | {"edit": workspace_edit(server, analysis, (yield from bulk_edits(analysis, action["data"])))}


def bulk_edits(analysis: Analysis, data: Json) -> Steps[list[Edit]]:
    """The edits that the `data` of a bulk action stands for, in the text as it is now."""
    does, rule, is_selection = data.get("does"), data.get("rule"), "span" in data
    cleans_up = does == "cleanUp" or (rule in RULES and RULES[rule].cleans_up)
    document = yield from analysis.judged("clean-up" if cleans_up else "edits")
    if data.get("version", analysis.version) != analysis.version:  # a selection in an older text
        return []
    if does == "changeAll":
        edits = document.edits_towards(data["spelling"])
    else:
        start, end = data.get("span", (0, None))
        edits = document.edits(start, end, does == "cleanUp", rule, data.get("byHand", False), is_selection)
    if edits and analysis.policy.reason and not (is_selection and analysis.policy.mends_selection):
        raise WithheldError(analysis.policy.reason)
    return edits


def workspace_edit(server: Server, analysis: Analysis, edits: Iterable[Edit]) -> Json:
    return server.workspace_edit(analysis.uri, analysis.version, analysis.offered(list(edits)))
