"""How soon the playground answers, in real Chromium. Run `make playground` first."""

import statistics

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import MATRIXC, ROOT, Comparison, process
from tests.browser import launch
from tests.playground.hosting import DIST, PATH, Author, hosted

VISITS = 9
KEYS = 30

# A timer set during a frame runs once that frame has been painted.
WATCH = """
window.changes = [];
addEventListener("keydown", ({ timeStamp }) => (window.pressed = timeStamp), true);
addEventListener("DOMContentLoaded", () => {
  const status = document.getElementById("status");
  const painted = () => setTimeout(() => changes.push(performance.now() - (window.pressed ?? 0)));
  if (!status) return;
  new MutationObserver(() => requestAnimationFrame(painted)).observe(status, { childList: true });
});"""


def run() -> list[Comparison]:
    if not DIST.exists():
        raise RuntimeError("run `make playground` first")
    with sync_playwright() as playwright, hosted("max-age=600") as host:
        browser = launch(playwright)
        if browser is None:
            raise RuntimeError("this benchmark needs Chromium or Chrome")
        starts, sizes = zip(*(_first_visit(browser, host) for _ in range(VISITS)), strict=True)
        author = _arrive(browser, host)
        author.choose("Examples", "The Matrix Dice Game")
        author.press("jayman.sheet")
        author.preview.locator(".balance:not([aria-busy])").nth(1).wait_for()
        alone = _keystrokes(author, lambda: None)

        def print_notes() -> None:
            if not author.page.locator(".notice.working").count():
                author.choose("Download", "Designer's notes")

        busy = _keystrokes(author, print_notes)
    lint = process([*MATRIXC, "lint", ROOT / "editors/playground/examples/nova.sheet"], 5).seconds
    note = (
        f"Wall time to the painted frame, from localhost, with no compression by the host. Opening "
        f"is the median of {VISITS} first visits, each in a new profile. Each of {KEYS} "
        "keystrokes adds or mends a fault in Jayman's sheet, among the six, while the preview and "
        "its balance search follow."
    )
    return [
        Comparison(
            "Opening the page to its first diagnostics",
            statistics.median(starts),
            "`matrixc lint` of that sheet",
            lint,
            under=4,
            note=note,
        ),
        Comparison("Downloaded by then", max(sizes), under=10, unit="MB"),
        Comparison("A keystroke to its diagnostics, median", statistics.median(alone), under=0.3),
        Comparison("The same, slowest", max(alone), under=0.3),
        Comparison("The same while a PDF is made, median", statistics.median(busy), under=0.3),
        Comparison("The same, slowest", max(busy), under=0.3),
    ]


def _arrive(browser: Browser, host) -> Author:
    page = browser.new_page()
    page.add_init_script(WATCH)
    page.wait_for_timeout(2000)  # A new profile is still starting, as an open browser is not.
    page.goto(host.address)
    return Author(page)


def _first_visit(browser: Browser, host) -> tuple[float, float]:
    host.asked.clear()
    page = _arrive(browser, host).page
    page.wait_for_function("() => changes.length", polling=200)
    seconds = page.evaluate("changes[0]") / 1000
    shown = page.evaluate("performance.timeOrigin") / 1000 + seconds
    page.context.close()
    paths = [path.removeprefix(PATH) for path, asked in host.asked.items() if asked < shown]
    return seconds, sum((DIST / (path or "index.html")).stat().st_size for path in paths) / 1e6


def _keystrokes(author: Author, keep_busy) -> list[float]:
    page, seconds = author.page, []
    for number in range(KEYS):
        is_mending = number % 2
        if not is_mending:
            keep_busy()
            author.editor.focus()
            page.keyboard.press("ControlOrMeta+End")
            page.keyboard.press("ArrowLeft")
            page.wait_for_timeout(300)
        page.evaluate("changes.length = 0")
        page.keyboard.press("Backspace" if is_mending else "x")
        page.wait_for_function("() => changes.length", polling=100)
        seconds.append(page.evaluate("changes[0]") / 1000)
        page.wait_for_timeout(100 * (number % 10))
    return seconds
