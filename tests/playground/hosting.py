"""The built playground on a plain static host, below a path, and an author at its page."""

import base64
import json
import re
import threading
import time
import zipfile
import zlib
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

from playwright.sync_api import expect

REPO = Path(__file__).resolve().parents[2]
DIST = REPO / "editors/playground/dist"
PATH = "/games/matrixc/"
# Several Pythons start in each test, on a machine that is running other tests too.
PATIENCE_MS = 120_000
# For tests of the page alone, which need not wait for Python.
NO_PYTHON = "window.Worker = class { postMessage() {} terminate() {} };"


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.setdefault(self.path, time.time())
        if host.refused and re.search(host.refused, self.path):
            return self.connection.close()
        if not self.path.startswith(PATH):
            return self.send_error(404)
        self.directory, self.path = str(host.folder), self.path.removeprefix(PATH[:-1])
        return super().do_GET()

    def end_headers(self):
        # Only the service worker can then make a page work offline.
        self.send_header("Cache-Control", self.server.caching)
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(caching="no-store"):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Files) as host:
        host.folder, host.asked, host.refused, host.caching = DIST, {}, None, caching
        host.address = f"http://127.0.0.1:{host.server_port}{PATH}"
        host.handle_error = lambda *_: None
        threading.Thread(target=host.serve_forever, args=(0.05,)).start()
        try:
            yield host
        finally:
            host.shutdown()


def link_to(files):
    packed = zlib.compress(json.dumps(files).encode())
    return "#files=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def zipped(files):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


class Author:
    def __init__(self, page):
        page.set_default_timeout(PATIENCE_MS)
        self.page = page
        self.editor = page.locator(".cm-content")
        self.preview = page.frame_locator("iframe:not(.loading)")
        self.notices = page.locator("#notices")

    def sees(self, locator, words):
        expect(locator).to_contain_text(words, timeout=PATIENCE_MS)

    def sees_status(self, words):
        self.sees(self.page.locator("#status"), words)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, menu, choice):
        self.press(menu)
        self.page.locator(".choice", has=self.page.get_by_text(choice, exact=True)).click()

    def answer(self, text):
        self.page.locator("#answer").fill(text)
        self.page.keyboard.press("Enter")

    def write(self, text):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def add(self, text):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+End")
        self.page.keyboard.type(text)

    def open(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("#picker").set_input_files(file)

    def download(self, act):
        with self.page.expect_download() as waiting:
            act()
        return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()

    def files(self):
        """Return the open game as its zip has it."""
        _, content = self.download(lambda: self.choose("Download", "The whole game, as a zip"))
        with zipfile.ZipFile(BytesIO(content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def backup(self):
        return self.download(self.page.locator("[data-action=backup]:visible").click)

    def everything(self):
        """Return every game's files."""
        games = {}
        for game in self.games:
            self.page.locator("#games").select_option(game)
            games[game] = self.files()
        return games

    def text(self, path="nova.sheet"):
        return self.files()[path].decode()

    @property
    def games(self):
        return self.page.locator("#games option").all_text_contents()
