import pytest

from tests.web.serving import NOVA, RIVALS, save, serving


@pytest.fixture
def folder(tmp_path):
    save(tmp_path / "sheets" / "nova.sheet", NOVA)
    return tmp_path / "sheets"


@pytest.fixture
def site(folder):
    with serving(folder) as served:
        yield served


@pytest.fixture(scope="module")
def still_site(tmp_path_factory):
    """For tests that change no file."""
    folder = tmp_path_factory.mktemp("sheets")
    save(folder / "nova.sheet", NOVA)
    save(folder / "rivals.cards", RIVALS)
    with serving(folder) as served:
        yield served
