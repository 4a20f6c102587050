"""Ends the server when its editor dies while something else keeps the pipe open."""

import asyncio
import os

SECONDS_BETWEEN_LOOKS = 1


async def end_with(process_id: int) -> None:
    import psutil  # slow to import, so it waits until `initialize` is answered

    try:
        editor = psutil.Process(process_id)
    except (psutil.Error, ValueError):  # an editor outside our container cannot be seen, and may be well
        return
    try:
        while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    except psutil.NoSuchProcess:
        pass
    os._exit(1)
