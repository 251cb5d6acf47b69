import datetime

import pytest
from files.documents import workbook

from storystitch.ingest.files import read

EXPECTED = [
    ("Keeper", "007", "It rose, and José ran."),
    ("Keeper", "3.10", '"Row!" he said; we did.'),
    ("Pilot", "1", "We sank."),
]
BODY = (
    'Keeper,007,"It rose, and José ran."\nKeeper,3.10,"""Row!"" he said; we did."\n'
    "Pilot,1,We sank.\n"
)
CLEAN = f"fragment,id,text\n{BODY}"
SEMICOLONS = (
    'fragment;id;text\nKeeper;007;It rose, and José ran.\nKeeper;3.10;"""Row!"" he said; we did."\n'
    "Pilot;1;We sank.\n"
)
TYPED_TABS = "".join("\t".join(row) + "\n" for row in [("fragment", "id", "text"), *EXPECTED])

AS_SAVED = {
    "clean": CLEAN,
    "excel": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows-1252": SEMICOLONS.encode("cp1252"),
    "separator line": f"sep=;\n{SEMICOLONS}",
    "typed tabs": TYPED_TABS,
    "utf-16 tabs": TYPED_TABS.encode("utf-16"),
    "title": f"Sources, text and notes\nCollected 1901,,\n\n{CLEAN}",
    "title that is a header's name": f"Text\n{CLEAN}",
    "empty rows": CLEAN.replace("\nPilot", "\n\n,,\nPilot") + " , ,\n",
    "synonyms": f" Witness ,VERSE,Passage Text\n{BODY}",
    "other synonyms": f"source,Reference,verse\n{BODY}",
    "spaces after commas": CLEAN.replace(",id,", ", id, ").replace(",007,", ", 007, "),
    "named once": CLEAN.replace("Keeper,3.10", ",3.10"),
    "pasted together": CLEAN.replace("Pilot", "fragment,id,text\nPilot"),
    "trailing delimiters": CLEAN.replace(".\n", ".,,\n"),
    "interleaved": "".join(CLEAN.splitlines(keepends=True)[n] for n in (0, 1, 3, 2)),
    "workbook": workbook({"Sheet": [["A title"], [], ["Source", "ID", "Text"], *EXPECTED]}),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_table_as_saved_reads_like_a_clean_one(rows, caplog, way):
    assert rows("t.csv", AS_SAVED[way]) == EXPECTED
    assert len(caplog.records) == (way == "windows-1252")  # Only a guessed encoding is reported.


def test_text_is_stored_unaltered(texts):
    text = " Jose\u0301\xa0said:\r\n“row”  =SUM(A1) "
    assert texts("t.csv", f'id,text\n1,"{text}"\n') == [text]


def test_one_column_is_not_cut_at_its_commas(rows):
    assert rows("t.csv", "text\nIt rose, and fell.\nWe sank.\n") == [
        ("t", "t:1", "It rose, and fell."),
        ("t", "t:2", "We sank."),
    ]


def test_a_speech_over_several_typed_rows_stays_several_rows(texts):
    assert texts("t.tsv", 'id\ttext\n1\t"We rowed.\n2\tWe sank."\n') == ['"We rowed.', 'We sank."']


def test_a_made_up_id_avoids_the_given_ones(rows):
    assert [id for _, id, _ in rows("t.csv", "id,text\n,It rose.\nt:1,It fell.")] == ["t:1a", "t:1"]


def test_chapter_and_verse_make_the_id(rows):
    assert rows("t.csv", "book,chapter,verse,text\nMark,14,1,It rose.\nMark,15,1,It fell.") == [
        ("Mark", "14:1", "It rose."),
        ("Mark", "15:1", "It fell."),
    ]


def test_named_columns_outrank_the_usual_ones(save):
    path = save("t.csv", "who,n,text,English,when\nAnn,4,Er sank.,It sank.,2013-07-02\n")
    [fragment] = read(
        path, fragment_column="Who", id_column="n", text_column="english", date_column="when"
    )
    [passage] = fragment.passages
    assert (fragment.name, fragment.date) == ("Ann", "2013-07-02")
    assert (passage.id, passage.text) == ("4", "It sank.")


@pytest.mark.parametrize("first", ["verse", "id", "Passage"])
@pytest.mark.parametrize("options", [{}, {"telling_columns": ["keeper", "Witness"]}])
def test_a_column_for_each_telling(rows, first, options):
    table = (
        f"Two tellings\n{first},Keeper,Witness\n1,It rose.,\n2,It fell.,We sank.\n3,-,We swam.\n"
    )
    assert rows("t.csv", table, **options) == [
        ("Keeper", "1", "It rose."),
        ("Keeper", "2", "It fell."),
        ("Witness", "2", "We sank."),
        ("Witness", "3", "We swam."),
    ]


def test_a_table_of_whole_articles(save):
    path = save("t.csv", "id,date,body\nwire,2 July 2013,It rose. It fell.\npost,,We sank.\n")
    fragments = read(path, split_rows=True, date="2013-07")
    assert [(f.name, f.date, len(f.passages)) for f in fragments] == [
        ("wire", "2013-07-02", 2),
        ("post", "2013-07", 1),
    ]


def test_mentions_in_a_cell(save):
    [fragment] = read(save("t.csv", 'text,mentions\nIt rose.,"[{""start"":3,""end"":7}]"\nOh.,\n'))
    assert [(p.marked, [m.text for m in p.mentions]) for p in fragment.passages] == [
        (True, ["rose"]),
        (False, []),
    ]


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("id,text\n1,It rose.\n2,\n", "rows with no text: line 3"),
        ("date,text\n2013,It rose.\n2014,It fell.\n", "Others were not used: line 3"),
        ("source,text\nMark,It rose.\nmark,It fell.\n", "'Mark' and 'mark' were read as two"),
    ],
)
def test_what_is_doubtful_is_said(rows, caplog, table, warning):
    assert rows("t.csv", table)
    assert warning in caplog.text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("id,text\n1,It rose, and fell.\n", "line 2: the row has more cells"),
        ('id,text\n1,Oh.\n2,"It rose.\n3,It fell.\n', "line 3: a cell opens with a quotation"),
        ("id,text\n1,It rose.\n1,It fell.\n", "line 3: duplicate id '1'"),
        ("date,text\n03/04/2013,It rose.\n", "line 2: the date '03/04/2013' is ambiguous"),
        ("speaker,words\nAnn,It rose.\n", "--text-column"),
        ("witness,said,remark\nAnn,It rose.,She lied.\n", "--text-column"),
        ("It rose.,We sank.\nIt fell.,We swam.\n", "Add a header row"),
        ("id,text\n", "is empty"),
    ],
)
def test_refusals_name_the_cause(refusal, table, cause):
    assert cause in refusal("t.csv", table)


def test_a_named_column_must_be_there(refusal):
    assert "no column 'ref', only id, text" in refusal("t.csv", "id,text\n1,Oh.", id_column="ref")


def test_workbook_cells_read_as_they_are_shown(save):
    def format_cells(book):
        sheet = book["Log"]
        sheet["A2"].number_format, sheet["A3"].number_format = "000", "0.00"
        sheet["C2"].number_format = "mmm yyyy"

    cells = [
        ["id", "text", "date"],
        [7, "It rose.", datetime.date(2013, 7, 1)],
        [3.1, "It fell."],
        [12.0, "We sank."],
        [datetime.time(14, 12), "We swam."],
    ]
    [fragment] = read(save("t.xlsx", workbook({"Log": cells}, format_cells)))
    assert [passage.id for passage in fragment.passages] == ["007", "3.10", "12", "14:12"]
    assert (fragment.name, fragment.date) == ("t", "2013-07")


def test_a_sheet_for_each_telling(rows, refusal, caplog):
    sheets = {
        "Notes": [["Collected in 1901"]],
        "Keeper": [["text"], ["It rose."]],
        "Pilot": [["text"], ["We sank."]],
        "Old": [["text"], ["A draft."]],
    }
    book = workbook(sheets, lambda book: setattr(book["Old"], "sheet_state", "hidden"))
    assert rows("t.xlsx", book) == [
        ("Keeper", "Keeper:1", "It rose."),
        ("Pilot", "Pilot:1", "We sank."),
    ]
    assert "no column of text: Notes" in caplog.text
    assert rows("t.xlsx", book, sheet="Pilot") == [("t", "t:1", "We sank.")]
    assert "no sheet 'Crew', only Notes, Keeper, Pilot" in refusal("t.xlsx", book, sheet="Crew")
