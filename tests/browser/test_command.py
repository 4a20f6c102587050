"""`nimfasele open` without a browser: how it starts and ends, and whom it lets in."""

import asyncio
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest

from command_line import WRONG, run, write
from waiting import eventually

UPGRADE = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
UPGRADE["Sec-WebSocket-Key"] = "A" * 22 + "=="


def status_of(command, path, headers=None, method="GET"):
    connection = HTTPConnection(urlsplit(command.address).netloc, timeout=60)
    connection.request(method, path, headers=headers or {})
    return connection.getresponse().status


def test_only_the_page_itself_gets_in(start, tmp_path):
    command = start(write(tmp_path / "a.md"))
    _, host, root, *_ = urlsplit(command.address)
    port, own = host.partition(":")[2], {"Origin": f"http://{host}"}
    assert [status_of(command, root), status_of(command, f"{root}main.js")] == [200, 200]
    assert status_of(command, f"{root}socket", UPGRADE | own) == 101
    refused = [
        ("/", {}),
        ("/main.js", {}),
        ("/socket", UPGRADE | own),
        (f"{root[:-2]}/", {}),
        ("/%D8%B3/", {}),
        (root, {"Host": f"other.invalid:{port}"}),
        (root, {"Host": "127.0.0.1:1"}),
        (root, {"Origin": "http://other.invalid"}),
        (f"{root}socket", UPGRADE),
        (f"{root}socket", UPGRADE | {"Origin": "null"}),
        (f"{root}socket", UPGRADE | {"Origin": "http://127.0.0.1:1"}),
        (f"{root}download", {}, "POST"),
        # A page that has a file takes no other.
        (f"{root}dropped?name=b.md", own, "POST"),
    ]
    assert [status_of(command, *request) for request in refused] == [403] * len(refused)
    assert {status_of(command, root + path) for path in ("../a.md", "..%2Fsite.py", "a.md", "/etc/hosts")} == {404}


def test_each_run_listens_on_loopback_with_its_own_port_and_token(start):
    first, second = start(), start()
    one, other = (urlsplit(each.address) for each in (first, second))
    assert (one.port != other.port, one.path != other.path, len(one.path) > 30) == (True, True, True)
    assert status_of(second, one.path) == 403
    listening = [each.laddr for each in psutil.Process(first.process.pid).net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", one.port)]


def test_the_page_reaches_no_other_file_through_the_language_server(start, tmp_path):
    command, other = start(write(tmp_path / "ours/a.md")), write(tmp_path / "theirs/b.md")
    document = {"uri": other.as_uri(), "languageId": "markdown", "version": 1, "text": WRONG}

    async def talk():
        origin = f"http://{urlsplit(command.address).netloc}"
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{command.address}socket", origin=origin) as page:

            async def ask(method, params):
                await page.send_json({"type": "request", "id": 1, "method": method, "params": params})
                while (await page.receive_json(timeout=60))["type"] != "answer":
                    pass

            await page.send_json({"type": "hello", "name": "tab", "language": "en", "isReturning": False})
            ours = (await page.receive_json(timeout=60))["uri"]
            await ask("textDocument/didOpen", {"textDocument": document})
            for uri in (other.as_uri(), ours):
                await ask(
                    "workspace/executeCommand", {"command": "nimfasele.acceptSpelling", "arguments": [uri, "ب ب"]}
                )

    asyncio.run(talk())
    assert sorted(str(file.relative_to(tmp_path)) for file in tmp_path.glob("*/*.*") if file.is_file()) == [
        "ours/a.md",
        "ours/nimfasele.toml",
        "theirs/b.md",
    ]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_it_cleanly(start, number):
    command = start()
    eventually(command.language_servers)
    assert (command.stop(number), len(command.errors.splitlines())) == (0, 1)


def test_it_opens_the_browser_at_the_address(start, tmp_path):
    browser = write(
        tmp_path / "browser", f'#!/bin/sh\necho "$1" > {tmp_path}/part && mv {tmp_path}/part {tmp_path}/got'
    )
    browser.chmod(0o755)
    command = start(browser={"BROWSER": str(browser)})
    eventually((tmp_path / "got").exists)
    assert (tmp_path / "got").read_text().strip() == command.address


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a browser")
def test_with_no_browser_it_says_so_and_serves(start):
    command = start(browser={"BROWSER": "", "PATH": ""})
    assert "No browser" in command.process.stderr.readline() + command.process.stderr.readline()
    assert status_of(command, urlsplit(command.address).path) == 200


def test_a_missing_file_a_folder_and_a_taken_port_are_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments, cause in ([tmp_path / "a.md"], "no such file"), ([tmp_path], "not a"), (["--port", port], "use"):
            status, _, errors = run("open", *arguments)
            assert (status, cause in errors) == (2, True)


def test_the_help_lists_it_and_the_engine_does_not_import_it():
    assert "\n    open " in run("--help")[1]
    assert "--no-browser" in run("open", "--help")[1]
    imported = "import sys, nimfasele.cli.main; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", imported], text=True).split())
    assert not modules & {"nimfasele_browser", "nimfasele_ls", "aiohttp"}
