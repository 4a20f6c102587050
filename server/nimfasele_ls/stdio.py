"""Carries the protocol on a pair of streams.

pygls's own loop waits for a thread three times in each message, which costs a keystroke a millisecond.
"""

import asyncio
import sys
import threading
from contextlib import suppress
from io import BufferedReader
from typing import BinaryIO

from pygls.io_ import StdoutWriter, run_async

from nimfasele_ls.server import Server


class _Reader(asyncio.StreamReader):
    async def readline(self) -> bytes:
        # A request's handler must start, and note the text that it is about, before a later change is read.
        await asyncio.sleep(0)
        return await super().readline()


async def serve(server: Server, incoming: BufferedReader, outgoing: BinaryIO) -> None:
    """Until the editor says `exit`, or its stream ends."""
    reader, loop = _Reader(limit=sys.maxsize), asyncio.get_running_loop()

    def pump() -> None:
        with suppress(OSError):
            while chunk := incoming.read1(1 << 16):
                loop.call_soon_threadsafe(reader.feed_data, chunk)
        loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=pump, daemon=True).start()
    server.wire.set_writer(StdoutWriter(outgoing))
    with suppress(asyncio.IncompleteReadError):
        await run_async(threading.Event(), reader, server.wire, error_handler=server.report_server_error)
