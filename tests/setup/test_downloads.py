import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from storystitch import SetupError
from storystitch.downloads import Download, fetch

CONTENT = bytes(range(256)) * 400


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.starts.append(start)
        self.send_response(server.status or (206 if start else 200))
        self.send_header("Content-Length", str(len(server.content) - start))
        self.end_headers()
        self.wfile.write(server.content[start : start + server.sends])

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content, server.sends, server.status, server.starts = CONTENT, len(CONTENT), 0, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def download(server, tmp_path, monkeypatch):
    monkeypatch.setenv("STORYSTITCH_CACHE", str(tmp_path))
    url = f"http://127.0.0.1:{server.server_port}/model"
    return Download(url, tmp_path / "model", hashlib.sha256(CONTENT).hexdigest())


def test_a_finished_download_needs_no_network(server, download):
    fetch([download], "the model")
    fetch([download], "the model")
    assert download.target.read_bytes() == CONTENT
    assert server.starts == [0]


def test_an_interrupted_download_carries_on_at_the_next_run(server, download):
    server.sends = 1000
    with pytest.raises(SetupError, match="run the command again"):
        fetch([download], "the model")
    assert not download.target.exists()
    server.sends = len(CONTENT)
    fetch([download], "the model")
    assert download.target.read_bytes() == CONTENT
    assert server.starts == [0, 1000, 2000, 3000]


@pytest.mark.parametrize("name", ["model", "model.part"])
def test_a_damaged_file_is_fetched_again(download, name):
    download.target.with_name(name).write_bytes(b"rot")
    fetch([download], "the model")
    assert download.target.read_bytes() == CONTENT


def test_wrong_content_is_never_kept(server, download):
    server.content = CONTENT[::-1]
    with pytest.raises(SetupError, match="does not match its checksum"):
        fetch([download], "the model")
    assert not list(download.target.parent.glob("model*"))


def test_a_refusal_names_the_address_and_the_answer(server, download):
    server.status = 404
    with pytest.raises(SetupError, match=r"the model from http://127\.0\.0\.1.*404"):
        fetch([download], "the model")
