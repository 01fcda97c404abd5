"""The VS Code extension's manifest, checked without Node."""

import json
import re

import pytest


@pytest.fixture
def folder(repo):
    return repo / "editors" / "vscode"


@pytest.fixture
def manifest(folder):
    return json.loads((folder / "package.json").read_bytes())


def test_what_the_manifest_names_is_there_and_gets_packaged(folder, manifest):
    packaged = {path for pattern in manifest["files"] for path in folder.glob(pattern)}
    for language in manifest["contributes"]["languages"]:
        assert folder / language["configuration"] in packaged
    for grammar in manifest["contributes"]["grammars"]:
        path = folder / grammar["path"]
        assert path in packaged
        assert json.loads(path.read_bytes())["scopeName"] == grammar["scopeName"]


def test_versions_are_exact_because_there_is_no_lock_file(manifest):
    for version in (manifest["dependencies"] | manifest["devDependencies"]).values():
        assert re.fullmatch(r"\d+\.\d+\.\d+", version)


@pytest.mark.asyncio(loop_scope="session")
async def test_the_server_knows_the_extensions_languages(editor, manifest):
    for language in manifest["contributes"]["languages"]:
        file = await editor.open(f"untitled:{language['id']}", "‸", language["id"])
        keyword = {".sheet": "SET", ".cards": "WARRIOR"}[language["extensions"][0]]
        assert keyword in await file.completions()
