"""The nimfasele-ls command: the server on standard input and output."""

import argparse
import gc
import logging
import os
import sys
from contextlib import suppress
from importlib.metadata import version
from io import BufferedReader
from typing import cast


def main() -> None:
    release = version("nimfasele")
    parser = argparse.ArgumentParser(prog="nimfasele-ls", description="The Nimfasele language server, on stdio.")
    parser.add_argument("--version", action="version", version=f"nimfasele-ls {release}")
    parser.add_argument("--stdio", action="store_true", help="accepted because some editors pass it")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    parser.parse_args()

    requests = cast("BufferedReader", sys.stdin.buffer)
    # A stray print from any library would break the protocol, so it goes to standard error.
    messages = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # pygls logs whole messages, and so the user's text.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)

    # numpy would start a thread for each core, and nothing here uses them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # asyncio would load OpenSSL, 4 MB for which a server on standard streams has no use.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    # The imports make many objects that live for ever. They are collected once, so that they stall no keystroke.
    gc.disable()
    import asyncio

    from nimfasele_ls.features import (
        code_actions,
        commands,
        configuration,
        diagnostics,
        formatting,
        hover,
        proofreading,
        semantic_tokens,
        sync,
    )
    from nimfasele_ls.server import Server
    from nimfasele_ls.stdio import serve

    server = Server(release)
    basics = (sync, configuration, diagnostics)
    for feature in (*basics, code_actions, commands, formatting, hover, semantic_tokens, proofreading):
        feature.register(server)
    gc.collect()
    gc.freeze()
    gc.enable()

    with suppress(KeyboardInterrupt, SystemExit):
        asyncio.new_event_loop().run_until_complete(serve(server, requests, messages))
    # An ordinary exit would wait for analyses that no one wants any more.
    os._exit(0 if server.wire.was_shut_down else 1)
