import os

import pytest

from tests.browser import chromium  # noqa: F401
from tests.playground.hosting import DIST, PATH, Author, hosted


@pytest.fixture
def host():
    if not (DIST / "index.html").exists():
        why = "the playground is not built; run `make playground`"
        (pytest.fail if os.environ.get("MATRIXC_REQUIRE_PLAYGROUND") else pytest.skip)(why)
    with hosted() as running:
        yield running


@pytest.fixture
def arrive(host, chromium):  # noqa: F811
    """Opens the playground in a new browser, or in a new tab `beside` another.

    A script error, a breach of the page's policy or a request to elsewhere fails the test.
    """
    contexts, complaints = [], []

    def heard(said):
        if said.type == "error" and "Failed to load resource" not in said.text:
            complaints.append(said.text)

    def asked(request):
        if not request.url.removeprefix("blob:").startswith(host.address.removesuffix(PATH[1:])):
            complaints.append(request.url)

    def open_page(link="", *, beside=None, script="", **options):
        context = beside.page.context if beside else chromium.new_context(**options)
        if not beside:
            contexts.append(context)
            context.add_init_script(script)
            context.on("request", asked)
        page = context.new_page()
        page.on("console", heard)
        page.on("pageerror", complaints.append)
        page.goto(host.address + link)
        author = Author(page)
        author.editor.wait_for()
        page.locator("#tabs button").first.wait_for()
        return author

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
