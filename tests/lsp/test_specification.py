"""The server as an editor sees it on the wire, where a field that should be absent shows."""

import json
import subprocess
import sys

import pytest

SHEET = "NOVA\nSET A\n2-11 Jab YOU WON\n12 Slam YOU WIN\nSET A\n2-12 Slam YOU WIN\n"
TWICE = "WARRIOR Ox\n  energy 9\nWARRIOR Ox\n  energy 9\n"
FILE = {"textDocument": {"uri": "untitled:x"}}
PLACE = {"line": 3, "character": 4}
MODERN = {
    "hover": {"contentFormat": ["markdown", "plaintext"]},
    "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": [23]}},
    "codeAction": {
        "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
        "isPreferredSupport": True,
    },
}


class Wire:
    def __init__(self, process):
        self.process = process

    def send(self, method, params=None, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def read(self):
        headers = dict(line.split(b":") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))

    def ask(self, method, params=None):
        self.send(method, params, id=1)
        return self.read()

    def start(self, able):
        params = {"capabilities": {"textDocument": able}}
        return self.ask("initialize", params)["result"]["capabilities"]

    def open(self, text, language="matrixc-sheet"):
        item = {**FILE["textDocument"], "languageId": language, "version": 7, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})
        return self.read()["params"]

    def about(self, topic, **params):
        return self.ask(f"textDocument/{topic}", FILE | params)["result"]


@pytest.fixture
def wire():
    command = [sys.executable, "-m", "matrixc", "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Wire(process)


def test_requests_out_of_turn_are_refused(wire):
    assert wire.ask("textDocument/documentSymbol", FILE)["error"]["code"] == -32002
    wire.start({})
    assert wire.ask("initialize", {"capabilities": {}})["error"]["code"] == -32600
    assert wire.ask("shutdown")["result"] is None
    wire.send("textDocument/didClose", FILE)
    assert wire.ask("textDocument/documentSymbol", FILE)["error"]["code"] == -32600
    wire.send("exit")
    assert wire.process.wait(60) == 0


@pytest.mark.parametrize("modern", [True, False])
def test_an_editor_gets_only_what_it_says_that_it_understands(wire, modern):
    offered = wire.start(MODERN if modern else {})
    assert isinstance(offered["codeActionProvider"], dict) == modern
    published = wire.open(TWICE, "matrixc-cards")
    assert ("version" in published) == modern
    assert ("relatedInformation" in published["diagnostics"][0]) == modern

    wire.open(SHEET)
    hover = wire.about("hover", position=PLACE)["contents"]
    assert hover["kind"] == ("markdown" if modern else "plaintext")
    lines = {"start": {"line": 2, "character": 0}, "end": PLACE}
    fixes = wire.about("codeAction", range=lines, context={"diagnostics": []})
    assert [fix.get("isPreferred") for fix in fixes] == [True, None] * modern
    character, *rest = wire.about("documentSymbol")
    table = character["children"][0] if modern else rest[0]
    assert (table["kind"], table.get("containerName")) == ((23, None) if modern else (8, "NOVA"))


def test_a_hover_is_in_the_format_that_the_editor_lists_first(wire):
    wire.start({"hover": {"contentFormat": ["plaintext", "markdown"]}})
    wire.open(SHEET)
    assert wire.about("hover", position=PLACE)["contents"]["kind"] == "plaintext"
