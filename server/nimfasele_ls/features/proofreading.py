"""Our own requests, for the right-to-left editor and for stepping through findings. docs/server.md describes them."""

from collections import Counter
from functools import partial
from itertools import chain
from operator import attrgetter

from nimfasele.checks.catalog import RULES
from nimfasele_ls.actions import bulk_action, finding_actions
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.appearance import appearance
from nimfasele_ls.features.hover import explanation
from nimfasele_ls.numbering import Numbering
from nimfasele_ls.server import Server
from nimfasele_ls.text import Json, Span
from nimfasele_ls.wire import OwnParams
from nimfasele_ls.workers import Priority, Steps


def register(server: Server) -> None:
    @server.feature("nimfasele/status")
    async def status(params: OwnParams) -> Json:
        await server.configured()
        if not (buffer := server.buffers.get(params.text_document.uri)):
            return {"checked": False, "reason": server.voice().say("not open")}
        policy = server.policy(buffer)
        return {"checked": bool(policy.format), "reason": policy.reason, "selectable": policy.mends_selection}

    @server.feature("nimfasele/proofread")
    async def proofread(params: OwnParams) -> Json | None:
        work = partial(_passage, params)
        return await server.answer(params.text_document.uri, Priority.PHRASES_ON_SCREEN, work)

    @server.feature("nimfasele/finding")
    async def finding(params: OwnParams) -> Json | None:
        return await server.answer(params.text_document.uri, Priority.FINDINGS, partial(_finding, server, params))

    @server.feature("nimfasele/summary")
    async def summary(params: OwnParams) -> Json | None:
        return await server.answer(params.text_document.uri, Priority.PHRASES_ON_SCREEN, _summary)


def _passage(params: OwnParams, analysis: Analysis) -> Steps[Json]:
    text = analysis.text
    start, end = text.span(params.range) if params.range else (0, text.length)
    phrases = []
    for step in analysis.phrases(start, end):
        phrases += [text.range(phrase.start, phrase.end) for phrase in step]
        yield
    if params.preview and analysis.is_reading_book:
        findings = list(map(analysis.diagnostic, analysis.document.preview(start, end)))
    else:
        numbering = Numbering(analysis, (yield from analysis.rules_by_line()))
        findings = [analysis.diagnostic(each) | {"index": index} for index, each in numbering.touching(start, end)]
    shown = appearance(analysis.document.prose, text, start, end)
    return {"version": analysis.version, **shown, "phrases": phrases, "findings": findings}


def _finding(server: Server, params: OwnParams, analysis: Analysis) -> Steps[Json | None]:
    numbering = Numbering(analysis, (yield from analysis.rules_by_line()))
    if not numbering.total:
        return None
    index, place = params.index or 0, params.position
    if place:
        index = numbering.first_from(analysis.text.offset(place.line, place.character))
    bare = numbering.at(index := index % numbering.total)
    same = attrgetter("start", "end", "rule")
    finding = next(each for each in analysis.document.findings(bare.start, bare.end) if same(each) == same(bare))
    actions = list(finding_actions(server, analysis, finding))
    if _is_fixed_in_bulk(finding.rule, (yield from analysis.fixable_rules())) and not analysis.policy.reason:
        actions.insert(sum("edit" in action for action in actions), _fix_rule(analysis, finding.rule))
    return {
        "version": analysis.version,
        "index": index,
        "total": numbering.total,
        "diagnostic": analysis.diagnostic(finding),
        "explanation": explanation(analysis, finding),
        "actions": actions,
    }


def _summary(analysis: Analysis) -> Steps[Json]:
    fixable = yield from analysis.fixable_rules()
    rules_by_line = yield from analysis.rules_by_line()
    numbering, voice, text = Numbering(analysis, rules_by_line), analysis.policy.voice, analysis.text

    def row(title: str, count: int, index: int, span: Span, actions: list[Json]) -> Json:
        allowed = [] if analysis.policy.reason else actions
        return {
            "title": voice.shown(title),
            "count": count,
            "index": index,
            "range": text.range(*span),
            "actions": allowed,
        }

    rules, every = [], list(chain(*rules_by_line))
    for code, count in Counter(every).most_common():
        title, first = RULES[code].title[voice.language], numbering.at(index := every.index(code))
        actions = [_fix_rule(analysis, code)] if _is_fixed_in_bulk(code, fixable) else []
        rules.append(row(title, count, index, (first.start, first.end), actions) | {"code": code})
        yield

    spellings = []
    for group in analysis.document.mixed_spellings():
        if len(forms := [form for form in group if form.places]) < 2:
            continue
        title = voice.listed(f"{voice.spelling(form.text)} {voice.number(len(form.places))}" for form in forms)
        actions = [bulk_action(analysis, "changeAll", voice.spelling(form.text), spelling=form.text) for form in forms]
        count, rare = sum(len(form.places) for form in forms), forms[-1].places[0]
        spellings.append(row(title, count, numbering.first_from(rare[0] + 1), rare, actions))
        yield
    return {"version": analysis.version, "rules": rules, "spellings": spellings}


def _is_fixed_in_bulk(rule: str, fixable: set[str]) -> bool:
    return RULES[rule].cleans_up or (rule in fixable and RULES[rule].fixed_by != "hand")


def _fix_rule(analysis: Analysis, rule: str) -> Json:
    return bulk_action(analysis, "fixRule", RULES[rule].title[analysis.policy.voice.language], rule=rule)
