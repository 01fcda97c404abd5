"""A real preview of a small folder, served from a thread of the tests."""

import queue
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from matrixc import Mode
from matrixc.web.preview import Preview
from matrixc.web.server import Server, listen

NOVA = """\
NOVA
> Rooftop courier.

SET A – BASIC MOVES
2-4   Run up the wall   Go to B
5-12  Your kick misses  [other turn]

SET B – FINISH
2-8   Down they go – YOU WIN
9-12  They get away – Back to A
"""
STRONGER = NOVA.replace("2-4 ", "2-6 ").replace("5-12", "7-12")
BROKEN = NOVA.replace("Go to B", "Go to Q")

PIRATE = """\
WARRIOR Pirate
  energy 4

ARENA Plank
  map
    A . B

DUELIST Anne
  is Pirate
"""
RIVALS = Path(__file__).with_name("rivals.cards").read_text(encoding="utf-8")


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def words(response):
    """What a page says, without its markup."""
    body = re.sub(r"<style>.*?</style>", "", response.text, flags=re.DOTALL)
    return " ".join(re.sub(r"<[^>]*>", " ", body).split())


class HeldPreview(Preview):
    """On a busy machine, the watcher could otherwise report half of a test's change."""

    def __init__(self, path):
        self.looking = threading.Lock()
        super().__init__(path)

    def refresh(self, touched=()):
        with self.looking:
            return super().refresh(touched)


@dataclass
class Site:
    address: str
    http: httpx.Client
    server: Server
    preview: HeldPreview

    def duel(self, address):
        return self.server.config.app.state.duels.get(address.rpartition("/")[2])

    def after(self, change):
        """Make a change to the files, and wait for the news of it."""
        with self.http.stream("GET", "/saves") as saves:
            versions = (line for line in saves.iter_lines() if line.startswith("data:"))
            next(versions)
            with self.preview.looking:
                before = f"data: {self.preview.snapshot.version}"
                change()
            next(version for version in versions if version != before)


@contextmanager
def serving(path):
    ready, preview = queue.Queue(), HeldPreview(path)
    server = Server(preview, ready.put)
    with listen([0]) as listener:
        thread = threading.Thread(target=server.run_until_stopped, args=(listener,))
        thread.start()
        try:
            address = ready.get(timeout=30)
            with httpx.Client(base_url=address, timeout=30, trust_env=False, verify=False) as http:
                yield Site(address, http, server, preview)
        finally:
            server.should_exit = True
            thread.join()


def strengths(odds):
    return {each.name: each.wins for each in odds.rankings()[Mode.ENEMY]}
