import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest


def test_every_link_in_the_built_pages_works_in_a_clone(repo):
    if not (shutil.which("git") and (repo / ".git").exists()):
        pytest.skip("needs Git and a clone")
    listing = subprocess.check_output(["git", "ls-files", "-z", "generated"], cwd=repo)
    kept = {repo / name for name in listing.decode().split("\0")}
    links = {
        (page.parent / unquote(link)).resolve()
        for page in (repo / "generated").rglob("*.html")
        for link in re.findall(r'href="([^"#:]+)["#]', page.read_text(encoding="utf-8"))
    }
    assert repo / "generated/jayman.pdf" in links
    assert links - kept == set()
