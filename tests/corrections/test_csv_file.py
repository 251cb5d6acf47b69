import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storystitch.corrections import make, read_csv, to_csv
from storystitch.errors import InputError
from storystitch.model import Correction

text = st.text("=+-@'\" \t\r\n,;aé1", min_size=1, max_size=6).filter(str.strip)
reference = text.map(str.strip)
corrections = st.builds(Correction, st.just("link"), reference, reference) | st.builds(
    Correction, st.just("rename"), reference, title=text
)


@pytest.fixture(scope="module")
def read_back(tmp_path_factory):
    path = tmp_path_factory.mktemp("corrections") / "fixes.csv"

    def read_back(table, encoding="utf-8-sig"):
        path.write_bytes(table.encode(encoding))
        return read_csv(path)

    return read_back


@settings(max_examples=300)
@given(st.lists(corrections, max_size=4))
def test_the_file_holds_no_formula_and_reads_back_exactly(read_back, written):
    table = to_csv(written)
    cells = [cell for row in csv.reader(io.StringIO(table, newline="")) for cell in row]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)
    assert read_back(table) == written


def test_what_was_seen_is_kept(read_back, story):
    written = [make("unlink", "Mark 1:1@3", "7:1..9", fragments=story)]
    assert read_back(to_csv(written)) == written


def test_a_file_as_a_person_saves_it(read_back):
    table = "My fixes;;\r\n\r\nA; Kind;B;Why\r\n007;Link ;3.10;same café\r\n;;;\r\n7:1;exclude\r\n"
    assert read_back(table, "cp1252") == [
        Correction("link", "007", "3.10"),
        Correction("exclude", "7:1"),
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("link,7:1,7:2\n", "has no header"),
        ("", "has no header"),
        ("kind,a,b\nlink,1,2\nlnik,1,2\n", "line 3: 'lnik' is not a kind"),
        ("kind,a\nlink,1\n", "line 2: link takes two references"),
        ("kind,a,b,title\nrename,1,,Rain, again\n", "line 2: the row has more cells"),
    ],
)
def test_refusals_name_the_line(read_back, table, cause):
    with pytest.raises(InputError, match=rf"fixes\.csv.* {cause}"):
        read_back(table)
