"""From saving a sheet to seeing it in the preview, in real Chromium."""

import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import MATRIXC, ROOT, Comparison
from tests.browser import launch

SAVES = 20
ROW = "Your punch misses      [other turn]"

# A timer set during a frame runs once that frame has been painted.
WATCH = """(words) => {
  window.shown = new Promise((resolve) => {
    const look = () => document.querySelector("#set-A").textContent.includes(words)
      ? setTimeout(() => resolve(Date.now() / 1000))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
}"""


def run() -> list[Comparison]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            raise RuntimeError("this benchmark needs Chromium or Chrome")
        folder = shutil.copytree(ROOT / "sheets", Path(scratch, "sheets"))
        command = [*MATRIXC, "serve", str(folder), "--port", "0", "--no-open"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline())[0]
                page = browser.new_page()
                page.goto(f"{address}character?name=jayman")
                seconds = [_save(page, folder / "jayman.sheet", n) for n in range(SAVES)]
            finally:
                server.terminate()
    note = (
        f"Wall time, from writing a sheet to the painted frame that shows it, over {SAVES} saves "
        "of one character among the bundled sheets and cards. Each save changes the odds, which "
        "arrive with the sheet. The chart and the balance suggestions follow, and are not counted."
    )
    return [
        Comparison("Save to page, median", statistics.median(seconds), under=0.5, note=note),
        Comparison("Save to page, slowest", max(seconds), under=0.5),
    ]


def _save(page: Page, sheet: Path, number: int) -> float:
    words = f"Feint number {number}!"
    row = f"{words}  Go to {'BCD'[number % 3]}"
    text = (ROOT / "sheets" / sheet.name).read_text(encoding="utf-8").replace(ROW, row, 1)
    page.locator("[aria-busy]").first.wait_for(state="detached")
    odds = page.text_content(".strength b")
    page.evaluate(WATCH, words)
    saved = time.time()
    sheet.write_text(text, encoding="utf-8")
    shown = page.evaluate("window.shown")
    if page.text_content(".strength b") == odds:
        raise RuntimeError("the sheet changed, but its odds did not")
    return shown - saved
