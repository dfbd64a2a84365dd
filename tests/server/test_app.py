import pytest

from tests.server.serving import CASINO, STADIUM, lon_lats

ROUTE = f"/route/v1/driving/{lon_lats(STADIUM, CASINO)}"


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("[::1]:8000", 200), ("other.test", 400), ("127.0.0.1.other.test", 400)],
)
@pytest.mark.parametrize("path", [ROUTE, "/"])
def test_foreign_hosts_are_refused(server, host, status, path):
    assert server.get(path, headers={"Host": host}).status_code == status


def test_other_sites_are_not_let_in_by_default(server):
    assert "access-control-allow-origin" not in server.get(ROUTE, headers={"Origin": "http://other.test"}).headers


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/monaco.osm.pbf", 404, "InvalidUrl"),
        ("/%2e%2e/pyproject.toml", 404, "InvalidUrl"),
        ("/route/v1/..%2f..%2fdata/7,43;7,43", 400, "InvalidValue"),
        ("/tile/v1/driving/7,43;7,43", 400, "InvalidService"),
        ("/route/v1/driving/%ff?%ff=%00", 400, "InvalidQuery"),
        (ROUTE + ";7,43" * 14_000, 400, "TooBig"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_wrong_addresses(server, path, status, code):
    reply = server.get(path)
    assert (reply.status_code, reply.json()["code"]) == (status, code)
