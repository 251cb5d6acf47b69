"""What the `date` corrections of a news story say of its passages, mentions and events."""

from collections import defaultdict
from itertools import combinations

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.rulings import Rulings
from storystitch.model import MentionRef, PassageRef
from storystitch.times import comparing
from storystitch.times.corrected_dates import news_date


def mention_dates(rulings: Rulings) -> dict[MentionRef, str]:
    """Return each mention's newest date, the newest of them last."""
    dates: dict[MentionRef, str] = {}
    for ruling in rulings.of("date"):
        for ref in rulings.mentions(ruling.a):
            dates.pop(ref, None)
            dates[ref] = news_date(ruling.correction.title)
    return dates


def passage_dates(rulings: Rulings) -> dict[PassageRef, str]:
    """Return the newest date of each passage that was dated whole, even one with no mention."""
    return {
        passage: news_date(ruling.correction.title)
        for ruling in rulings.of("date")
        if not ruling.a.mention
        for passage in ruling.a.passages
    }


def precedes(earlier: str, later: str) -> bool:
    """Tell whether one date is over before another begins.

    >>> precedes("2024-04-09T08:00", "2024-04-09T20:40"), precedes("2024", "2024-04-09")
    (True, False)
    """
    if "T" in earlier and "T" in later:
        return earlier < later
    return comparing.ordinals(earlier)[1] < comparing.ordinals(later)[0]


def keep_dates_apart(graph: EventGraph[MentionRef], rulings: Rulings) -> None:
    """What a person has put at two times is not one event, whatever the score."""
    by_date = defaultdict(list)
    for ref, date in mention_dates(rulings).items():
        by_date[date].append(ref)
    for a, b in combinations(by_date, 2):
        if precedes(a, b) or precedes(b, a):
            graph.keep_apart(by_date[a], by_date[b])
