import pytest_asyncio
from lsprotocol import types

from tests.lsp.editor import Editor, session


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def client():
    async with session() as started:
        yield started


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, tmp_path):
    """An editor with `tmp_path` as its open folder. The server must report no error of its own."""

    def change_folders(added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    folders = [types.WorkspaceFolder(tmp_path.as_uri(), "project")]
    change_folders(folders, [])
    editor = Editor(client, tmp_path)
    yield editor
    for file in list(editor.files):
        await editor.close(file)
    change_folders([], folders)
    assert not client.messages
