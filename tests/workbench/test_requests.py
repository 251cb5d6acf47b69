"""Who is let in, and how uploads are read. None of this needs a database."""

import http.client
from urllib.parse import urlsplit

import psutil
import pytest
import requests

from storystitch import SetupError
from storystitch.export import FORMATS
from storystitch.support import limits
from storystitch.workbench.download_routes import OFFERS
from storystitch.workbench.listening import Server
from workbench.serving import serving


@pytest.fixture(scope="module")
def address():
    with serving() as server:
        yield urlsplit(server.address())


@pytest.fixture
def ask(address):
    """Asks as one browser does, which keeps its cookies."""
    with requests.Session() as session:
        session.trust_env = False

        def ask(path, *, token=True, method="GET", **options):
            url = f"http://{address.netloc}{path}" + f"?{address.query}" * token
            return session.request(method, url, **options)

        yield ask


@pytest.fixture
def upload(ask):
    def upload(name, content, /, **choices):
        return ask("/readings", method="POST", files={"file": (name, content)}, data=choices).json()

    return upload


def test_it_listens_on_loopback_only(address):
    listening = (one.laddr for one in psutil.Process().net_connections() if one.status == "LISTEN")
    assert [one.ip for one in listening if one.port == address.port] == ["127.0.0.1"]


def test_a_port_in_use_is_named(address):
    with pytest.raises(SetupError, match=f"Cannot listen on port {address.port}"):
        Server(address.port)


@pytest.mark.parametrize("path", ["/", "/new", "/static/asking.js", "/nowhere", "/?token=wröng"])
def test_nothing_is_given_without_the_token(ask, address, path):
    answer = ask(path, token=False)
    assert answer.status_code == 403
    assert address.query.removeprefix("token=") not in answer.text + str(answer.headers)


def test_the_token_becomes_a_cookie(ask):
    assert "HttpOnly" in ask("/new").headers["Set-Cookie"]
    assert ask("/new", token=False).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "stories.example"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://stories.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(ask, headers):
    answer = ask("/new", headers=headers)
    assert (answer.status_code, answer.headers.get("Set-Cookie")) == (403, None)


def test_a_change_by_cookie_needs_our_origin(ask, address):
    ask("/new")
    options = {"token": False, "method": "POST"}
    assert ask("/readings/x/discard", **options).status_code == 403
    assert ask("/readings/x/discard", **options, headers={"Origin": f"http://{address.netloc}"}).ok


def test_an_upload_past_the_limit_is_refused_unread(address):
    connection = http.client.HTTPConnection(address.netloc)
    length = {"Content-Length": 2 * limits.FILE_SIZE.most}
    connection.request("POST", f"/readings?{address.query}", headers=length)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_reading_obeys_the_limits_and_names_the_users_file(upload):
    reading = upload("long.txt", b"a\n" * (limits.LINES.most + 1))
    assert reading["key"] is None
    assert ">long.txt is past the line limit" in reading["html"]


def test_a_guess_is_shown_with_the_field_that_mends_it(upload):
    text = "Der Müller lief zur Mühle. Die Brücke war schon fort, und die Kinder fürchteten sich."
    guessed = upload("Müller.txt", text.encode("cp1252"))
    assert guessed["names"] == ["Müller"]
    assert "2 passages in German" in guessed["html"]
    assert "name the right one with “Encoding”" in guessed["html"]
    told = upload("Müller.txt", text.encode("cp850"), encoding="cp850", language="nl")["html"]
    assert "Die Brücke" in told and "in Dutch" in told and "guessed" not in told


def test_a_part_of_a_book_shows_what_is_left_out(upload):
    book = b"# The Weir\n\nThe weir held.\n\n# The Mill\n\nThe mill fell. It was built again.\n"
    reading = upload("book.md", book, part="The Mill", name="mill")
    read, left_out = reading["html"].split("Left out")
    assert reading["names"] == ["mill"]
    assert "The mill fell." in read and "The weir held." in left_out


@pytest.mark.parametrize("name", ["../../up.txt", "-", "..", "a\\b.txt", "é" * 300 + ".txt"])
def test_any_file_name_will_do(upload, name):
    [telling] = upload(name, b"The dam broke.")["names"]
    assert "/" not in telling and telling != "stdin"


def test_every_export_is_offered():
    assert OFFERS.keys() == FORMATS.keys()
