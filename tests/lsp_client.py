"""A small LSP client that drives the real server over stdio. The benchmark uses it too."""

import json
import queue
import re
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path

SCRIPTS = Path(sys.executable).parent
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
PATIENCE = 60
LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}}


def plain(message):
    """Without its direction isolates."""
    return re.sub("[\u2066-\u2069]", "", message)


class ResponseError(Exception):
    pass


class Client:
    def __init__(self, encoding="utf-16", capabilities=None, root=None, options=None, configuration=None, **params):
        """Further `params` go into `initialize`. With `capabilities=False`, nothing is sent."""
        self.encoding, self.configuration = encoding, configuration
        self.texts, self.versions, self.unread = {}, {}, []
        self.process = subprocess.Popen([SCRIPTS / "nimfasele-ls"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids, self._inbox = count(1), queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        if capabilities is False:
            return
        capabilities = {"general": {"positionEncodings": [encoding]}, **(capabilities or {})}
        capabilities["textDocument"] = {"codeAction": LITERALS, **capabilities.get("textDocument", {})}
        params |= {"capabilities": capabilities, "rootUri": root and root.as_uri(), "initializationOptions": options}
        self.capabilities = self.request("initialize", {"processId": None, **params})["capabilities"]
        self.notify("initialized", {})

    def stop(self):
        self.process.kill()
        self.process.wait()

    def send(self, message):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, params):
        self.send({"method": method, "params": params})

    def ask(self, method, params):
        number = next(self._ids)
        self.send({"id": number, "method": method, "params": params})
        return number

    def result(self, number):
        response = self.wait_for(lambda message: "method" not in message and message["id"] == number)
        if "error" in response:
            raise ResponseError(response["error"]["code"])
        return response["result"]

    def request(self, method, params):
        return self.result(self.ask(method, params))

    def about(self, uri, feature, **params):
        return self.request(f"textDocument/{feature}", {"textDocument": {"uri": uri}, **params})

    def own(self, uri, method, **params):
        return self.request(f"nimfasele/{method}", {"textDocument": {"uri": uri}, **params})

    def wait_for(self, wanted):
        for index, message in enumerate(self.unread):
            if wanted(message):
                return self.unread.pop(index)
        while True:
            body, self.received_at = self._inbox.get(timeout=PATIENCE)
            assert body, "the server ended"
            message = json.loads(body)
            if "method" in message and "id" in message:
                self.send({"id": message["id"], "result": self._answer(message["method"], message.get("params"))})
            if wanted(message):
                return message
            self.unread.append(message)

    def notification(self, method):
        return self.wait_for(lambda message: message.get("method") == method).get("params")

    def diagnostics(self, uri):
        """The next ones pushed for the newest version."""

        def is_newest(message):
            params = message.get("method") == "textDocument/publishDiagnostics" and message["params"]
            return params and (params["uri"], params.get("version")) == (uri, self.versions.get(uri))

        return self.wait_for(is_newest)["params"]["diagnostics"]

    def open(self, text, uri="untitled:one", language="plaintext"):
        self.texts[uri], self.versions[uri] = text, 1
        self.notify(
            "textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": language, "version": 1, "text": text}}
        )
        return uri

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def edit(self, uri, start, end, new):
        """Replaces between two code-point offsets."""
        text = self.texts[uri]
        self.change(uri, self.span(text, start, end), new)
        self.texts[uri] = text[:start] + new + text[end:]

    def change(self, uri, where, new):
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        change = {"range": where, "text": new} if where else {"text": new}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def actions(self, uri, start=0, end=0, only=None):
        context = {"diagnostics": [], **({"only": only} if only else {})}
        return self.about(uri, "codeAction", range=self.span(self.texts[uri], start, end), context=context)

    def fix_all(self, uri, kind="source.fixAll.nimfasele"):
        """The text that fix-all would give."""
        actions = self.actions(uri, only=[kind])
        return self.applied(uri, actions[0]["edit"]["changes"][uri] if actions else [])

    def apply(self, uri, edits):
        """Makes the edits, and tells the server."""
        for start, end, new in reversed([(*self.offsets(self.texts[uri], e["range"]), e["newText"]) for e in edits]):
            self.edit(uri, start, end, new)

    def choose(self, action):
        """Does what an editor does with a code action or a command."""
        if isinstance(action.get("command"), str):
            action = {"command": action}
        elif "edit" not in action and "command" not in action:
            action = self.request("codeAction/resolve", action)
        if "edit" in action:
            self._apply_workspace_edit(action["edit"])
        if "command" in action:
            self.request("workspace/executeCommand", action["command"])

    def applied(self, uri, edits):
        text = self.texts[uri]
        for edit in reversed(edits):
            start, end = self.offsets(self.texts[uri], edit["range"])
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def covered(self, uri, where):
        return self.texts[uri][slice(*self.offsets(self.texts[uri], where))]

    def span(self, text, start, end):
        return {"start": self.position(text, start), "end": self.position(text, end)}

    def position(self, text, offset):
        codec, unit = CODECS[self.encoding]
        lines = re.split(r"\r\n|\r|\n", text[:offset])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // unit}

    def offsets(self, text, where):
        codec, unit = CODECS[self.encoding]
        starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))]

        def offset(position):
            start = starts[position["line"]]
            units = text[start:].encode(codec, "surrogatepass")[: position["character"] * unit]
            return start + len(units.decode(codec, "surrogatepass"))

        return offset(where["start"]), offset(where["end"])

    def _answer(self, method, params):
        if method == "workspace/applyEdit":
            self._apply_workspace_edit(params["edit"])
            return {"applied": True}
        return [self.configuration] if method == "workspace/configuration" else None

    def _apply_workspace_edit(self, edit):
        for uri, edits in edit.get("changes", {}).items():
            self.apply(uri, edits)
        for change in edit.get("documentChanges", []):
            assert change["textDocument"]["version"] == self.versions[change["textDocument"]["uri"]]
            self.apply(change["textDocument"]["uri"], change["edits"])

    def _read(self):
        stream, length = self.process.stdout, 0
        while line := stream.readline():
            if line.startswith(b"Content-Length:"):
                length = int(line.split()[1])
            elif not line.strip():
                self._inbox.put((stream.read(length), time.perf_counter()))
        self._inbox.put((b"", None))
