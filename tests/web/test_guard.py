"""Every request here goes to the tests' own preview; only its headers name anyone else."""

import pytest

from matrixc.web.guard import MAX_BODY_BYTES
from matrixc.web.server import listen

DUEL = {"me": "Kage", "rival": "Aldith", "opponent": "random"}


def test_it_listens_on_loopback_only():
    with listen([0]) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Host": "127.0.0.1:80@other.example"},
        {"Host": ""},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
)
def test_foreign_requests_are_refused_on_every_kind_of_route(still_site, headers):
    for address in ("/", "/saves", "/static/duel.js", "/character/pdf?name=nova", "/nowhere"):
        assert still_site.http.get(address, headers=headers).status_code == 403
    assert still_site.http.post("/duels", data=DUEL, headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:9"])
def test_our_own_pages_are_answered(still_site, host):
    headers = {"Host": host, "Origin": f"http://{host.lower()}"}
    response = still_site.http.post("/duels", data=DUEL, headers=headers)
    assert response.status_code == 303
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


def test_a_request_is_bounded(still_site):
    assert still_site.http.post("/duels", content=b"x" * (MAX_BODY_BYTES + 1)).status_code == 413
    assert still_site.http.post("/duels", content=iter([b"x"])).status_code == 411


@pytest.mark.parametrize(
    "address",
    [
        "/nova.sheet",
        "/static/..%2fapp.py",
        "/static/%2e%2e/app.py",
        "/character?name=../nova.sheet",
    ],
)
def test_no_address_is_a_path(still_site, address):
    assert still_site.http.get(address).status_code == 404
