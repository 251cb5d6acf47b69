"""The corrections that say when something happened."""

import pytest
from stitching.tellings import parallels, reading_order, share_an_event

import storystitch
from storystitch import CorrectionError, InputError
from storystitch.corrections import read_csv, to_csv
from storystitch.model import Correction
from testimony.accounts import FIRE, account, event_of, out_of_order, own_order, stitched

LINES = FIRE.strip().splitlines()
LAMP_LAST = "\n".join([LINES[0], *LINES[2:], LINES[1]])
KINDS = pytest.mark.parametrize("kind", ["narrative", "testimony"])


@KINDS
@pytest.mark.parametrize(
    ("target", "side"), [("b2", "before"), ("b1", "after"), ("a3", "before"), ("a1", "after")]
)
def test_a_move_settles_a_conflict(kind, target, side):
    assert parallels(stitched(kind=kind, a=FIRE, b=LAMP_LAST), conflict=True) == {("a2", "b5")}
    timeline = stitched(("move", "b5", target, side), kind=kind, a=FIRE, b=LAMP_LAST)
    assert own_order(timeline, "b") == ["b1", "b5", "b2", "b3", "b4"]
    assert share_an_event(timeline, "a2", "b5")
    assert not parallels(timeline, conflict=True)
    assert timeline.to_dict()["out_of_order"] == [{"fragment": "b", "passage": "b5"}]


@KINDS
def test_a_range_moves_next_to_a_passage_of_a_telling_that_lacks_it(kind):
    other = "The foreman unlocked the warehouse.\nA cat yawned.\nIt licked a paw."
    timeline = stitched(("move", "b2..b3", "a4", "after"), kind=kind, a=FIRE, b=other)
    assert reading_order(timeline)[-4:] == ["a4", "b2", "b3", "a5"]


@KINDS
def test_the_newest_move_of_a_passage_wins(kind):
    moves = ("move", "b5", "a1", "before"), ("move", "b5", "a3", "after")
    timeline = stitched(*moves, kind=kind, a=FIRE, b=LAMP_LAST)
    assert own_order(timeline, "b") == ["b1", "b2", "b5", "b3", "b4"]


@KINDS
def test_a_move_allows_a_link_that_text_order_forbids(kind):
    links = ("link", "a3", "b2"), ("link", "a2", "b5")
    with pytest.raises(CorrectionError):
        stitched(*links, kind=kind, a=FIRE, b=LAMP_LAST)
    timeline = stitched(("move", "b5", "b1", "after"), *links, kind=kind, a=FIRE, b=LAMP_LAST)
    assert sum(parallel.confirmed for parallel in timeline.parallels) == 2


@KINDS
def test_a_move_that_undoes_an_earlier_correction_is_refused(kind):
    rulings = ("link", "a2", "b2"), ("link", "a4", "b4"), ("move", "b4", "b1", "before")
    with pytest.raises(CorrectionError, match=r"move b4 before b1.*rules out `link a4 b4`"):
        stitched(*rulings, kind=kind, a=FIRE, b=FIRE)


@pytest.mark.parametrize(
    "ruling", [("move", "a2@fell", "a4", "after"), ("move", "a1..a3", "a2", "after")]
)
def test_a_move_takes_whole_and_separate_passages(ruling):
    with pytest.raises(CorrectionError):
        stitched(ruling, a=FIRE)


def test_a_correction_outranks_a_guessed_look_back():
    told = LAMP_LAST.replace("A lamp", "Earlier, a lamp")
    assert out_of_order(stitched(a=FIRE, b=told)) == ["b5"]
    assert own_order(stitched(("before", "b4", "b5"), a=FIRE, b=told), "b")[-1] == "b5"


def test_an_excluded_passage_leaves_testimony_whole():
    told = "The roof collapsed.\nA cat yawned.\nI forgot to say, before the roof collapsed, I ran."
    for gone in ("b1", "b2", "b3"):
        assert gone not in reading_order(stitched(("exclude", gone), a=FIRE, b=told))


def test_a_date_outranks_the_stated_time_and_is_carried_on():
    timeline = stitched(
        ("date", "a1", "", "1921-05-03 23:55"),
        a="At 9 p.m. a lamp fell.\nTen minutes later the roof caught fire.",
    )
    first, second = (event_of(timeline, id).timing for id in ("a1", "a2"))
    assert (first.date, first.basis) == ("1921-05-03T23:55", "corrected")
    assert (second.date, second.basis) == ("1921-05-04T00:05", "reckoned")


@pytest.mark.parametrize(("when", "order"), [("20:00", ["b1", "a1"]), ("22:00", ["a1", "b1"])])
def test_a_date_orders_witnesses(when, order):
    timeline = stitched(("date", "b1", "", when), a="At 9 p.m. a lamp fell.", b="A cat yawned.")
    assert reading_order(timeline) == order


def test_a_date_reorders_testimony_but_no_narrative():
    dates = ("date", "a2", "", "1921-05-03"), ("date", "a4", "", "1921-05-01")
    order = own_order(stitched(*dates, a=FIRE), "a")
    assert order.index("a4") < order.index("a2")
    narrative = stitched(*dates, kind="narrative", a=FIRE)
    assert own_order(narrative, "a") == ["a1", "a2", "a3", "a4", "a5"]
    assert event_of(narrative, "a4").timing.date == "1921-05-01"
    assert event_of(narrative, "a3").timing is None


def test_news_takes_no_move():
    ruling = Correction("move", "a1", "a2", "after")
    with pytest.raises(CorrectionError, match="for narratives and testimony"):
        storystitch.stitch([account("a", FIRE)], kind="news", corrections=[ruling])


def test_both_go_through_a_csv_file(tmp_path):
    made = [Correction("date", "a1", title="Friday 9 pm"), Correction("move", "a1", "a2", "after")]
    (path := tmp_path / "rulings.csv").write_text(to_csv(made))
    assert read_csv(path) == made
    path.write_text("kind,a,b,title\nmove,a1,a2,\n")
    with pytest.raises(InputError, match="before or after"):
        read_csv(path)
