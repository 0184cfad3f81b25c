import json
import tempfile
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests

import proxies

PATIENCE = 10


@pytest.fixture(scope="module", params=[proxies.nginx, proxies.caddy, proxies.apache, proxies.webpack])
def front(request, server):
    with tempfile.TemporaryDirectory() as folder:
        # Apache's workers may run as another user.
        Path(folder).chmod(0o755)
        with proxies.running(request.param, Path(folder), server) as url:
            yield url


@pytest.fixture
def http():
    with requests.Session() as session:
        session.auth = proxies.USER
        yield session


def create(http, front, **setup):
    """A large board, so that proxies think its answers worth compressing."""
    created = http.post(f"{front}/games", json={"size": 19, **setup}, timeout=PATIENCE)
    assert created.status_code == 201
    url = urljoin(front, created.headers["Location"])
    assert url == f"{front}/games/{created.json()['id']}"
    return url, created.json()


def test_each_event_comes_at_once(http, front):
    url, _ = create(http, front, players=["Åsa", "Ali"])
    with http.get(f"{url}/events", stream=True, timeout=PATIENCE) as stream:
        lines = stream.iter_lines(decode_unicode=True)
        games = (json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:"))
        assert next(games)["players"][0]["name"] == "Åsa"
        for cell in range(1, 4):
            # A buffered event would never come: nothing follows it to push it out.
            assert http.post(f"{url}/moves", json={"cell": cell}).json() == next(games)
        http.delete(url)
        assert list(games) == [{}]


def test_the_tag_of_a_compressed_answer_can_be_sent_back(http, front):
    url, _ = create(http, front)
    read = http.get(url, headers={"Accept-Encoding": "gzip"})
    tag = read.headers["ETag"]
    assert read.headers["Content-Encoding"] == "gzip"
    unchanged = http.get(url, headers={"If-None-Match": tag})
    assert (unchanged.status_code, unchanged.headers.get("Content-Length")) == (304, None)
    assert http.post(f"{url}/moves?cell=1", headers={"If-Match": tag}).status_code == 200
    assert http.post(f"{url}/moves?cell=2", headers={"If-Match": tag}).json()["code"] == "version_mismatch"


def test_a_token_goes_beside_the_proxys_password(http, front):
    url, game = create(http, front, access="private")
    assert http.post(f"{url}/moves?cell=1").json()["code"] == "token_required"
    assert http.post(f"{url}/moves?cell=1", headers={"Noughts-Token": game["tokens"][0]["token"]}).status_code == 200


def test_bodies_and_refusals_pass_whole(http, front):
    chunked = http.post(f"{front}/games", data=iter([b'{"size"', b": 4}"]))
    assert chunked.json()["rows"] == 4
    assert http.post(f"{front}/games", data=" " * 66_000).json()["code"] == "body_too_large"
    assert http.get(f"{front}/docs/").url == f"{front}/docs"
