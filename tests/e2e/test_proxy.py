"""`serve` behind Debian's nginx, with the manual's own configuration."""

import contextlib
import functools
import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from hand_in_support import HandIn
from play_support import folder_with_sleeper, waiting_for_sleepers
from site_support import Served
from support import ROOT, wait_until
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow

NGINX = "/usr/sbin/nginx"
NOBODY = 65534

# All but the location is only what an unprivileged nginx needs.
CONFIGURATION = """daemon off;
pid nginx.pid;
events {{}}
http {{
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    log_format short '$status $request_uri';
    access_log access.log short;
    server {{
        listen 127.0.0.1:{port};
        {location}
    }}
}}
"""


def manuals_location(server):
    manual = (ROOT / "docs" / "reference" / "serve.md").read_text()
    [location] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    assert "127.0.0.1:8080" in location
    return location.replace("127.0.0.1:8080", f"127.0.0.1:{server.port}")


@contextlib.contextmanager
def behind_nginx(start):
    """The server that `start` makes from our options, its public address, and nginx's log."""
    assert Path(NGINX).exists(), "install nginx, as scripts/test does"
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/tournament/"
    account = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    # Another user cannot reach pytest's own folder.
    with tempfile.TemporaryDirectory() as prefix, start("--public-url", url) as server:
        Path(prefix, "nginx.conf").write_text(
            CONFIGURATION.format(port=port, location=manuals_location(server)))
        if account:
            for path in (prefix, Path(prefix, "nginx.conf")):
                os.chown(path, NOBODY, NOBODY)
        with subprocess.Popen([NGINX, "-p", prefix, "-c", "nginx.conf", "-e", "stderr"],
                              **account) as nginx:
            try:
                wait_until(lambda: Path(prefix, "nginx.pid").exists() or nginx.poll() is not None)
                assert nginx.poll() is None
                yield server, url, Path(prefix, "access.log")
            finally:
                nginx.terminate()


@pytest.fixture
def proxied(tmp_path):
    with behind_nginx(functools.partial(Served, folder_with_sleeper(tmp_path / "out"))) as running:
        yield running


def test_the_site_is_live_and_a_queued_move_is_played(tab, proxied):
    server, url, log = proxied
    tab.open(url)
    tab.sees("#connection", "Live")
    assert sorted(tab.texts(".standings .name")) == ["quitter", "sleeper"]
    tab.click("nav [data-page=play]")
    with waiting_for_sleepers(server, 5):
        tab.click(".playable [data-move='3']")
        tab.sees(".playing h2", "You are number 2 in the queue")
        # The move outlasts its requests, so it cannot meet the proxy's timeout.
        wait_until(lambda: log.read_text().count("200 /tournament/play/move") >= 3)
    tab.sees(".remark", "@depth4 chose column")
    tab.browser.get("about:blank")
    assert not re.findall(r"^(?:5..|40.) .*", log.read_text(), re.MULTILINE)


def test_an_upload_and_its_refusals_pass_through(tmp_path):
    def send(body, headers):
        with contextlib.closing(http.client.HTTPConnection(place.netloc, timeout=30)) as connection:
            connection.request("POST", f"{place.path}api/me/versions?filename=notes.txt", body,
                               {"Origin": f"http://{place.netloc}"} | headers)
            response = connection.getresponse()
            return response.status, list(json.load(response))

    largest = bytes(16 * 1024 * 1024)
    with behind_nginx(functools.partial(HandIn, tmp_path)) as (server, url, log):
        place, student = urlsplit(url), server.student()
        assert student.link.startswith(url)
        assert send(largest, student.headers) == (202, ["number"])
        assert send(iter([b"in ", b"chunks"]), student.headers) == (202, ["number"])
        assert [version["size"] for version in student.me()["versions"]] == [len(largest), 9]
        assert send(largest + b"x", student.headers) == (413, ["error"])
        assert send(iter([largest] * 2), student.headers) == (413, ["error"])
        assert send(largest, {}) == (401, ["error"])
        assert send(b"", {"Content-Length": "9000"}) == (401, ["error"])  # before the body
        assert student.token not in log.read_text()
