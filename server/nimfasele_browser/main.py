"""The command: its options, its port, the browser, and a clean end."""

import argparse
import asyncio
import os
import secrets
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from nimfasele.cli import streams
from nimfasele.config.project import absolute
from nimfasele.errors import Language
from nimfasele.files.decoding import codec_name
from nimfasele_browser.preferences import Preferences
from nimfasele_browser.session import Session
from nimfasele_browser.site import HOST, application
from nimfasele_browser.workspace import Workspace

SECONDS_TO_FINISH = 5
_RUNNING = {
    "en": "The page is at that address. Keep this window open, and press Ctrl-C when you are done.",
    "fa": "صفحه در این نشانی است. این پنجره را باز بگذارید و در پایان کار Ctrl-C را بزنید.",
}
_NO_BROWSER = {
    "en": "No browser was found. Open the address yourself.",
    "fa": "مرورگری پیدا نشد. نشانی را خودتان باز کنید.",
}


def main() -> None:
    streams.prepare()
    parser = _parser()
    options = parser.parse_args()
    preferences = Preferences(options.language)
    try:
        listener = _listen(options.port, preferences)
    except (OSError, OverflowError) as error:
        parser.error(f"--port {options.port}: {error}")
    asyncio.run(_serve(listener, Workspace(options.file, options.encoding), preferences, options.browser))


def _parser() -> argparse.ArgumentParser:
    purpose = "Opens a text or Word file, or a blank page, in the right-to-left editor in your browser."
    parser = argparse.ArgumentParser(prog="nimfasele open", description=purpose)
    add = parser.add_argument
    add("file", nargs="?", type=_file, metavar="FILE", help="leave it out for a blank page")
    add("--no-browser", dest="browser", action="store_false", help="only print the address")
    add("--port", type=int, help="by default, any free one")
    add("--encoding", type=codec_name, help="needed only if it is not UTF-8, UTF-16 or Windows-1256")
    add("--language", choices=("en", "fa"), help="of the page; by default, the browser's")
    return parser


def _file(given: str) -> Path:
    if not os.path.isfile(given):  # noqa: PTH113
        raise argparse.ArgumentTypeError(f"{given}: {'not a file' if os.path.lexists(given) else 'no such file'}")
    return absolute(Path(given))


def _listen(port: int | None, preferences: Preferences) -> socket.socket:
    """A browser stores by port. On the usual one, the page finds what was typed while the command was not running."""
    if port is not None:
        return socket.create_server((HOST, port))
    with suppress(OSError, OverflowError):
        if usual := preferences.values["port"]:
            return socket.create_server((HOST, usual))
    listener = socket.create_server((HOST, 0))
    if not usual:
        preferences.change({"port": listener.getsockname()[1]})
    return listener


async def _serve(listener: socket.socket, workspace: Workspace, preferences: Preferences, opens_browser: bool) -> None:
    stopped, session = _stop_on_signals(), Session(workspace, preferences)
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    runner = web.AppRunner(application(session, port, token), access_log=None, shutdown_timeout=SECONDS_TO_FINISH)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    address, language = f"http://{HOST}:{port}/{token}/", preferences.language("en")
    try:
        print(address, flush=True)
        streams.tell(_RUNNING[language])
        if opens_browser:  # some browsers keep their caller waiting
            threading.Thread(target=_open_browser, args=(address, language), daemon=True).start()
        await session.start()
        await stopped.wait()
    finally:
        await runner.cleanup()
        await session.stop()


def _stop_on_signals() -> asyncio.Event:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        numbers.append(signal.SIGHUP)

    def stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once
        loop.call_soon_threadsafe(stopped.set)

    for number in numbers:
        signal.signal(number, stop)
    return stopped


def _open_browser(address: str, language: Language) -> None:
    # With TERM set, Python would settle for a text browser such as Lynx, which cannot run the page.
    os.environ.pop("TERM", None)
    if not webbrowser.open(address):
        streams.tell(_NO_BROWSER[language])
