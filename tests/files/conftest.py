import pytest

from storystitch.errors import InputError
from storystitch.ingest.files import read


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a file under a temporary folder, and return its path."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def texts(save):
    """Read a file of one fragment, and return its passages' texts."""

    def texts(name, content, **options):
        [fragment] = read(save(name, content), **options)
        return [passage.text for passage in fragment.passages]

    return texts


@pytest.fixture
def rows(save):
    """Read a file, and return (fragment, id, text) for each passage."""

    def rows(name, content, /, **options):
        fragments = read(save(name, content), **options)
        return [(f.name, p.id, p.text) for f in fragments for p in f.passages]

    return rows


@pytest.fixture
def refusal(save):
    """Read a file that must be refused by name, and return the message."""

    def refusal(name, content, **options):
        with pytest.raises(InputError) as raised:
            read(save(name, content), **options)
        assert name in str(raised.value)
        return str(raised.value)

    return refusal


@pytest.fixture
def said(save):
    """Read a transcript, and return (speaker, locator, question, text) for each passage."""

    def said(name, content, **options):
        fragments = read(save(name, content), **options)
        return [(p.speaker, p.locator, p.question, p.text) for f in fragments for p in f.passages]

    return said


@pytest.fixture
def left_out(save):
    """Return the place, the text and the reason of each thing that reading a file leaves out."""

    def left_out(name, content, **options):
        omissions = []
        read(save(name, content), left_out=omissions, **options)
        return [(one.place, one.text, one.reason) for one in omissions]

    return left_out
