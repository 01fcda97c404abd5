"""Real Chromium for the tests of pages. Import the fixtures that a module needs from here."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright):
    """None if this machine has no Chromium."""
    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    found.append(playwright.chromium.executable_path)
    path = next((each for each in found if each and Path(each).exists()), None)
    return path and playwright.chromium.launch(executable_path=path, args=FLAGS)


# Playwright keeps an event loop running while it is open, which async tests could not share.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            why = "no Chromium or Chrome on PATH; install one, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("MATRIXC_REQUIRE_BROWSER") else pytest.skip)(why)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address. A console error, a dialog or a request to elsewhere fails the test."""
    contexts, complaints = [], []

    def open_page(address, **options):
        contexts.append(chromium.new_context(**{"reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        home = address if address.startswith("file:") else "/".join(address.split("/")[:3]) + "/"
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", complaints.append)
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url.startswith(home) or complaints.append(asked.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def overflows(page):
    width = page.viewport_size["width"]
    return page.evaluate("document.documentElement.scrollWidth") > width
