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


@pytest.mark.asyncio(loop_scope="session")
async def test_the_grammars_colour_as_the_server_will(client, folder, manifest):
    """A word must not change its colour when the server starts."""
    contributed = manifest["contributes"]
    scopes = {each["language"]: each["scopes"] for each in contributed["semanticTokenScopes"]}
    for grammar in contributed["grammars"]:
        language = grammar["language"]
        defaults = contributed["configurationDefaults"][f"[{language}]"]
        assert defaults["editor.semanticHighlighting.enabled"]
        assert set(scopes[language]) <= set(client.legend.token_types)
        names = re.findall(r'"name": "(\S+)"', (folder / grammar["path"]).read_text("utf-8"))
        own = {name for name in names if not name.startswith(("comment.", "string."))}
        assert own == set(scopes[language]["namespace"])


def test_the_notices_of_what_is_bundled_are_written_and_packaged(manifest):
    assert "node notices.js" in manifest["scripts"]["vscode:prepublish"]
    assert "LICENSE.txt" in manifest["files"]


def test_versions_are_exact_because_there_is_no_lock_file(manifest):
    for version in (manifest["dependencies"] | manifest["devDependencies"]).values():
        assert re.fullmatch(r"\d+\.\d+\.\d+", version)


@pytest.mark.asyncio(loop_scope="session")
async def test_the_server_knows_the_extensions_languages(editor, manifest):
    for language in manifest["contributes"]["languages"]:
        file = await editor.open(f"untitled:{language['id']}", "‸", language["id"])
        keyword = {".sheet": "SET", ".cards": "WARRIOR"}[language["extensions"][0]]
        assert keyword in await file.completions()
