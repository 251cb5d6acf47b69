"""Both clients, each in a process of its own, since they read the environment once."""

import hashlib
import os
import signal
import ssl
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import onnx
import pytest
import trustme
from onnx import TensorProto

from setup.servers import Endless, Files, PasswordProxy, SocksProxy, serving
from storystitch.learned import encoder
from storystitch.learned.encoder.model_files import ModelFiles

pytestmark = pytest.mark.downloads

CONTENT = bytes(range(256)) * 400
PROGRAM = """
import os, ssl, sys
from storystitch import SetupError
from storystitch.support.downloads.cache import cache_dir
from storystitch.support.downloads.hub import HubModel
from storystitch.support.downloads.pinned import Download, fetch

before = ssl.SSLContext
try:
    {}
except SetupError as error:
    sys.exit(str(error))
assert ssl.SSLContext is before
"""
CLIENTS = {
    "pooch": "fetch('the model', os.environ['HF_ENDPOINT'], [Download('weights', "
    f"cache_dir() / 'model' / 'weights', '{hashlib.sha256(CONTENT).hexdigest()}')])",
    "hub": "HubModel.named('our/model').fetch('weights')",
}
JAVA = "from storystitch.cypher.local import java; java.find()"


def inherited():
    names = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
    return {name: os.environ[name] for name in names if name in os.environ}


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def server(authority):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with serving(Files, tls, files={"weights": CONTENT}, fault=lambda path: None) as server:
        yield server


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def run(server, authority, cache, tmp_path):
    """Return a function that runs a statement, and returns its message if it fails."""
    (tmp_path / "home").mkdir()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    usual = inherited() | {
        "HOME": str(tmp_path / "home"),
        "STORYSTITCH_CACHE": str(cache),
        "HF_ENDPOINT": server.url,
        # Where OpenSSL finds the system's store. requests alone would not look there.
        "SSL_CERT_FILE": str(tmp_path / "authority.pem"),
    }

    def run(statement, **environment):
        done = subprocess.run(
            [sys.executable, "-c", PROGRAM.format(statement)],
            env={name: value for name, value in (usual | environment).items() if value is not None},
            capture_output=True,
            text=True,
            timeout=200,
        )
        if done.returncode:
            assert len(done.stderr.splitlines()) == 1, done.stderr
            return done.stderr
        return None

    return run


@pytest.fixture(params=CLIENTS)
def download(request, run):
    return lambda **environment: run(CLIENTS[request.param], **environment)


def stored(cache):
    return [file.read_bytes() for file in cache.rglob("weights")]


def test_a_finished_download_needs_no_network(server, download, cache, tmp_path):
    assert download() is None
    server.requests.clear()
    assert download() is None
    assert download(HF_HUB_OFFLINE="1") is None
    assert stored(cache) == [CONTENT]
    assert not server.requests
    assert not list((tmp_path / "home").iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_it_is_as_readable_as_any_new_file(download, cache):
    download()
    (cache / "new").touch()
    assert next(cache.rglob("weights")).stat().st_mode == (cache / "new").stat().st_mode


def test_a_damaged_file_is_fetched_again(download, cache):
    download()
    next(cache.rglob("weights")).write_bytes(b"rot")
    assert download() is None
    assert stored(cache) == [CONTENT]


def test_wrong_content_is_never_kept(server, download, cache):
    server.fault = lambda path: CONTENT[::-1]
    assert "weights does not match its checksum" in download()
    assert not stored(cache)


def test_a_download_that_is_cut_short_is_never_kept(server, download, cache):
    server.fault = lambda path: b""
    assert "run the command again" in download()
    assert not stored(cache)
    server.fault = lambda path: None
    assert download() is None
    assert stored(cache) == [CONTENT]


def test_a_dropped_connection_is_tried_again(server, run, cache):
    server.fault = lambda path: CONTENT[:1000] if len(server.requests) == 1 else None
    assert run(CLIENTS["pooch"]) is None
    assert stored(cache) == [CONTENT]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_ends_a_download_and_leaves_no_draft(cache):
    (cache / "model").mkdir(parents=True)
    (cache / "model" / "tmpkilled").touch()
    with serving(Endless, started=threading.Event()) as server:
        environment = {"HF_ENDPOINT": server.url, "STORYSTITCH_CACHE": str(cache)}
        command = [sys.executable, "-c", PROGRAM.format(CLIENTS["pooch"])]
        with subprocess.Popen(command, env=inherited() | environment) as process:
            try:
                assert server.started.wait(120)
                process.send_signal(signal.SIGINT)
                assert process.wait(120) == -signal.SIGINT
            finally:
                process.kill()
    assert not list((cache / "model").iterdir())


@pytest.mark.parametrize("model", ["our/model", encoder.DEFAULT])
def test_a_page_in_the_hubs_place_is_recognised(run, server, model):
    server.fault = lambda path: (200, {})
    statement = f"from storystitch.learned import encoder; encoder.load({model!r})"
    assert "sign-in page. Check the connection" in run(statement)


def test_a_refusal_names_the_address_and_the_answer(server, download):
    server.fault = lambda path: (404, {})
    message = download()
    assert server.url in message
    assert "404 Not Found" in message
    assert len(server.requests) == 1


@pytest.mark.parametrize("ending", ["", "weights"], ids=["at once", "at the file"])
def test_it_waits_as_long_as_a_busy_server_asks(server, download, cache, ending):
    opens = []

    def fault(path):
        if path.endswith(ending):
            opens.append(time.time() + 3)
            return (429, {"Retry-After": 3}) if time.time() < opens[0] else None
        return None

    server.fault = fault
    assert download() is None
    assert stored(cache) == [CONTENT]
    # The hub's client asks twice before it starts to listen.
    assert sum(path.endswith(ending) and at < opens[0] for path, at in server.requests) <= 2


def test_a_long_wait_is_left_to_the_user(server, download):
    server.fault = lambda path: (429, {"Retry-After": formatdate(time.time() + 7250, usegmt=True)})
    assert "429 Too Many Requests. Wait 7,2" in download()
    assert len(server.requests) == 1


def test_offline_means_no_request(server, download):
    assert "HF_HUB_OFFLINE is set" in download(HF_HUB_OFFLINE="1")
    assert not server.requests


def test_a_certificate_that_the_system_does_not_trust_is_refused(server, download):
    assert "add it to the system's store" in download(SSL_CERT_FILE=None)
    assert not server.requests


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_socks_proxy_is_used(server, download, cache, scheme):
    with serving(SocksProxy, upstream=server.server_address) as proxy:
        assert download(ALL_PROXY=f"{scheme}://{proxy.address}") is None
    assert proxy.requests
    assert stored(cache) == [CONTENT]


@pytest.mark.parametrize(
    ("address", "cause"),
    [("http://ann:hunter22@{}", "407"), ("gopher://ann:hunter22@{}", "scheme")],
)
def test_a_proxy_that_fails_is_named_but_not_its_password(server, download, address, cause):
    with serving(PasswordProxy) as proxy:
        message = download(HTTPS_PROXY=address.format(proxy.address))
    assert cause in message
    assert "HTTPS_PROXY" in message
    assert "hunter22" not in message
    assert not server.requests


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
@pytest.mark.parametrize("client", CLIENTS)
def test_a_full_disk_is_not_blamed_on_the_network(run, cache, client):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)); "
    assert f"in {cache}: File too large. Make room" in run(limit + CLIENTS[client])


def test_java_is_not_fetched_offline_or_past_a_proxy(run):
    assert "HF_HUB_OFFLINE is set" in run(JAVA, PATH="", HF_HUB_OFFLINE="1")
    with serving(PasswordProxy) as proxy:
        message = run(JAVA, PATH="", HTTPS_PROXY=proxy.url)
    assert proxy.requests
    assert "any proxy" in message
    assert "JAVA_HOME" in message


def test_an_encoder_gets_the_files_that_it_needs_and_no_others(run, server, cache):
    table = TensorProto(name="table", dims=[30522, 2], data_type=TensorProto.FLOAT)
    table.data_location = TensorProto.EXTERNAL
    table.external_data.add(key="location", value="table.bin")
    model = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["": 17]>
        lookup (int64[B, T] input_ids) => (float[B, T, 2] states) {
            states = Gather(table, input_ids)
        }
    """)
    model.graph.initializer.append(table)
    server.files = {
        "onnx/model.onnx": model.SerializeToString(),
        "onnx/table.bin": b"\x00\x00\x40\x40\x00\x00\x80\x40" * 30522,  # 3.0 and 4.0.
        "model.safetensors": CONTENT,
    }
    statement = (
        "from storystitch.learned import encoder; "
        "[one] = encoder.load('our/model').compute(['Oh.']); "
        "assert (one.sentence * 5).round(3).tolist() == [3, 4]"
    )
    assert "it has no tokenizer.json" in run(statement)
    tokenizer = ModelFiles(encoder.DEFAULT).require("tokenizer.json")
    server.files["tokenizer.json"] = tokenizer.read_bytes()
    assert run(statement) is None
    assert run(statement, HF_HUB_OFFLINE="1") is None
    next(cache.rglob("tokenizer.json")).write_text("rot")
    assert run(statement) is None
    assert not list(cache.rglob("model.safetensors"))
