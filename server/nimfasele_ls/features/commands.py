"""The commands behind quick fixes. They run here so that every editor has them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from lsprotocol import types

from nimfasele.config import dictionary, project
from nimfasele_ls import actions
from nimfasele_ls.analysis import Analysis
from nimfasele_ls.buffer import Buffer
from nimfasele_ls.features.diagnostics import refresh
from nimfasele_ls.server import Server
from nimfasele_ls.settings_files import change_file, settings_file
from nimfasele_ls.text import Json
from nimfasele_ls.workers import Priority, Steps

TAKE_BACK = "nimfasele.takeBack"


def register(server: Server) -> None:
    # Kept here and named by number, so that no client can have any other file written.
    take_backs: dict[int, Callable[[], Awaitable[object]]] = {}

    def done(buffer: Buffer, take_back: Callable[[], Awaitable[object]], message: str, *details: object) -> Json:
        voice = server.policy(buffer).voice
        take_backs[number := max(take_backs, default=0) + 1] = take_back
        undo = {"title": voice.say("undo"), "command": TAKE_BACK, "arguments": [number]}
        return {"message": voice.say(message, *details), "undo": undo}

    async def add(uri: str, key: str, words: str) -> Json | None:
        if not (buffer := server.buffers.get(uri)) or not (file := settings_file(server, buffer)):
            return None
        change = partial(project.with_listed, key=key, words=words)
        take_back = await change_file(
            server, buffer, file, change, lambda now, _: project.without_listed(now, key, words)
        )
        return take_back and done(buffer, take_back, key, server.policy(buffer).voice.spelling(words), file.name)

    @server.command(actions.ACCEPT_SPELLING)
    async def accept_spelling(uri: str, words: str) -> Json | None:
        return await add(uri, "accepted", words)

    @server.command(actions.PREFER_SPELLING)
    async def prefer_spelling(uri: str, words: str) -> Json | None:
        return await add(uri, "preferred", words)

    @server.command(actions.ACCEPT_EVERYWHERE)
    async def accept_everywhere(uri: str, words: str) -> Json | None:
        if not (buffer := server.buffers.get(uri)):
            return None
        file, change = dictionary.dictionary_file(), partial(dictionary.with_spelling, words=words)
        take_back = await change_file(
            server, buffer, file, change, lambda now, _: dictionary.without_spelling(now, words)
        )
        return take_back and done(buffer, take_back, "accepted", server.policy(buffer).voice.spelling(words), file)

    @server.command(actions.TURN_RULE_OFF)
    async def turn_rule_off(uri: str, rule: str) -> Json | None:
        def revert(now: str, before: str) -> str:
            return project.with_level(now, rule, project.parse(before).rules.get(rule))

        if not (buffer := server.buffers.get(uri)) or not (file := settings_file(server, buffer)):
            return None
        take_back = await change_file(server, buffer, file, partial(project.with_level, rule=rule, level="off"), revert)
        return take_back and done(buffer, take_back, "turned off", rule, file.name)

    @server.command(actions.IGNORE_HERE)
    async def ignore_here(uri: str, where: types.Range, rule: str) -> Json | None:
        async def run(work: Callable[[Analysis], Steps[list[int]]]) -> list[int] | None:
            numbers = await server.answer(uri, Priority.EDITS, work)
            if buffer := server.buffers.get(uri):
                buffer.outdate()
            refresh(server)
            return numbers

        if not (numbers := await run(partial(_ignore, where, rule))) or uri not in server.buffers:
            return None
        return done(server.buffers[uri], partial(run, partial(_stop_ignoring, numbers)), "ignored")

    @server.command(TAKE_BACK)
    async def take_back(number: int) -> None:
        if undo := take_backs.get(number):
            await undo()

    @server.command(actions.APPLY_EDIT)
    async def apply_edit(uri: str, version: int, edit: dict[str, Any]) -> None:
        if uri in server.buffers and server.buffers[uri].version == version:
            await server.apply_edit(edit)


def _ignore(where: types.Range, rule: str, analysis: Analysis) -> Steps[list[int]]:
    document, span = (yield from analysis.judged()), analysis.text.span(where)
    chosen = (each for each in document.findings(*span) if (each.start, each.end, each.rule) == (*span, rule))
    return list(map(document.ignore, chosen))


def _stop_ignoring(numbers: list[int], analysis: Analysis) -> Steps[list[int]]:
    document = yield from analysis.judged()
    for number in numbers:
        document.stop_ignoring(number)
    return numbers
