"""Timelines written out by hand, so that these tests do not move when the stitcher does.

In a passage, `{left:2.1}` is a mention of the first event of episode 2. Episode 0 is unplaced.
Some words of a passage are named by its id and the words themselves, as in "Clerk:1 twelve".
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, pairwise, product

from storystitch import Timeline
from storystitch.ingest.analysis import analyse
from storystitch.model import (
    Appearance,
    Character,
    Development,
    Difference,
    DigestLine,
    Episode,
    Event,
    Figure,
    Fragment,
    Mention,
    MentionRef,
    Merge,
    Parallel,
    Passage,
    PassageRef,
    PlotLink,
    Report,
    ReportedFigure,
    Timing,
)

MARK = re.compile(r"\{([^{}]+):(\d+\.\d+)\}")
SETTINGS = {"version": "9.8.7", "method": "default", "threshold": 0.45, "models": {"encoder": "m"}}


def timeline(
    tellings, *, titles=(), sure=None, guessed=(), parallels=(), related=(), differ=(), **fields
):
    """`sure` maps events to confidences; `parallels` are added to those of shared events.

    Those agree, unless their event is among the `related` or they take different sides in one of
    `differ`: each a kind, and then the words of each side.
    """
    told, fragments = defaultdict(list), []
    for name, texts in sorted(tellings.items()):
        passages = [_passage(name, n, text, told) for n, text in enumerate(texts, 1)]
        fragments.append(Fragment(name, tuple(passages)))
    bare = Timeline(
        kind="narrative", settings=SETTINGS, fragments=tuple(analyse(fragments)), episodes=()
    )
    by_episode = defaultdict(list)
    for key in sorted(told, key=lambda key: list(map(int, key.split(".")))):
        refs = tuple(told[key])
        confidence = (sure or {}).get(key, 0.9) if len(refs) > 1 else None
        label = bare.mention(refs[0]).text
        event = Event(f"e{key}", label, refs, confidence, guessed=key in guessed)
        by_episode[int(key.split(".")[0])].append(event)
    unplaced = tuple(by_episode.pop(0, ()))
    events = [event for held in by_episode.values() for event in held]
    differences = tuple(_difference(bare, events, *one) for one in differ)
    opposed = {
        frozenset((a.passage_ref, b.passage_ref))
        for difference in differences
        for sides in combinations(difference.variants, 2)
        for a, b in product(*sides)
    }

    def parallel(pair, event):
        unopposed = "related" if event.id[1:] in related else "agrees"
        agreement = "differs" if frozenset(pair) in opposed else unopposed
        return Parallel(*pair, event.confidence, agreement=agreement)

    shared = {
        (a.passage_ref, b.passage_ref): event
        for event in events
        for a, b in combinations(event.mentions, 2)
        if a.fragment != b.fragment
    }
    found = [parallel(pair, event) for pair, event in shared.items()]
    return replace(
        bare,
        episodes=tuple(
            Episode(f"s{n}", titles[n - 1] if titles else f"Scene {n}", tuple(held))
            for n, held in by_episode.items()
        ),
        unplaced=unplaced,
        order=tuple((a.id, b.id) for a, b in pairwise(events) if not b.guessed),
        parallels=tuple(sorted([*found, *parallels], key=lambda p: (p.a, p.b))),
        merges=tuple(Merge(a, b, e.confidence) for e in events for a, b in pairwise(e.mentions)),
        differences=differences,
        **fields,
    )


def _difference(story, events, kind, *sides):
    variants = tuple(tuple(span(story, words) for words in side) for side in sides)
    passages = {one.passage_ref for side in variants for one in side}
    told = (e.id for e in events if any(ref.passage_ref in passages for ref in e.mentions))
    return Difference(kind, variants, tuple(told), 0.6)


def span(story, named):
    id, words = named.split(" ", 1)
    ref = PassageRef(id.partition(":")[0], id)
    start = story.passage(ref).text.index(words)
    return MentionRef(*ref, start, start + len(words))


def character(story, name, confidence, *named):
    spans = [span(story, words) for words in named]
    appearances = tuple(Appearance(at, story.words(at)) for at in spans)
    return Character(f"c-{name}", name, appearances, confidence)


def _passage(name, number, marked, told):
    text, mentions = "", []
    pieces = MARK.split(marked)
    for before, words, key in zip(pieces[0::3], pieces[1::3], pieces[2::3], strict=False):
        text += before
        mentions.append(Mention(len(text), len(text) + len(words), words))
        told[key].append(MentionRef(name, f"{name}:{number}", len(text), len(text) + len(words)))
        text += words
    return Passage(f"{name}:{number}", text + pieces[-1], tuple(mentions), marked=True)


def at(name, number):
    return PassageRef(name, f"{name}:{number}")


def ferry():
    """Three tellings with a gap, a conflict, a guess, a doubt and two differences."""
    story = timeline(
        {
            "Clerk": [
                "The ferry {left:1.1} the quay with twelve passengers.",
                "The pilot {rang:1.3} the bell.",
                "A squall {struck:2.1} the boat in the narrows.",
                "The crew {rowed:3.1} the passengers to Hallam.",
            ],
            "Pilot": [
                "The ferry {sailed:1.1} with nine passengers, late as ever on a market day.",
                "I {checked:1.2} the ropes.",
                "A squall {hit:2.1} us, and the old mast {snapped:2.2} above the deck.",
                "I {rang:2.3} the bell.",
                "We {rowed:3.1} everyone to Dunmore.",
            ],
            "Widow": [
                "The mast {broke:2.2}.",
                "My son {found:4.1} the bell on the sand.",
                "I {dreamed:0.1} of it.",
            ],
        },
        titles=["The crossing", "The squall", "Ashore", "The bell"],
        sure={"2.1": 0.55, "2.2": 0.8},
        guessed={"4.1"},
        parallels=[Parallel(at("Clerk", 2), at("Pilot", 4), 0.75, conflict=True)],
        differ=[
            ("number", ["Clerk:1 twelve"], ["Pilot:1 nine"]),
            ("place", ["Clerk:4 Hallam"], ["Pilot:5 Dunmore"]),
        ],
        notices=("Widow shares little with the others.",),
    )
    cast = (
        character(story, "the pilot", 0.9, "Clerk:2 pilot", "Pilot:2 I", "Pilot:4 I"),
        character(story, "the crew", 0.55, "Clerk:4 crew", "Pilot:3 us", "Pilot:5 We"),
        character(story, "the son", None, "Widow:2 son"),
    )
    return replace(story, characters=cast)


def slipper():
    """Two tellings that differ, agree, and in one place are only related."""
    return timeline(
        {
            "a": [
                "The girl {went:1.1} to the ball.",
                "She {wore:2.1} slippers of glass.",
                "She {lost:2.2} a slipper on the stairs.",
                "The prince {searched:2.3} the whole town for her.",
                "The girl {forgave:3.1} her sisters.",
            ],
            "b": [
                "The girl {went:1.1} to the church.",
                "She {wore:2.1} slippers of gold.",
                "She {lost:2.2} a slipper.",
                "A herald {rode:2.3} out.",
                "The girl {blinded:3.1} her sisters.",
            ],
        },
        titles=["The girl went to the ball", "She lost a slipper", "The girl blinded her sisters"],
        related={"2.3"},
        differ=[
            ("outcome", ["a:5 forgave"], ["b:5 blinded"]),
            ("thing", ["a:2 glass"], ["b:2 gold"]),
            ("place", ["a:1 the ball"], ["b:1 the church"]),
        ],
    )


def retellings():
    """Eight that share only their first words. R0 is fullest at first, and R1 afterwards."""
    told = {
        f"R{n}": [
            "A bird {sang:1.1}.",
            *(
                f"Teller {n} {{said:{e}.{10 * k + n + 2}}} thing {e}{k}."
                for e in (1, 2)
                for k in (0, 1)
            ),
        ]
        for n in range(8)
    }
    told["R1"][-1] += " And more."
    return timeline(told)


def line(story, words, date, rank, *retold, dating="stated", **fields):
    quote = span(story, words)
    events = (e.id for e in story.events + story.unplaced if any(map(quote.overlap, e.mentions)))
    tellings = quote.passage_ref, *retold
    return DigestLine(quote, date, dating, tuple(events), tellings, rank, **fields)


def flood():
    """Three articles: background, a climax, a rising toll, a hedged claim and minor events."""
    chatter = [f"A neighbour {{waved:3.{n}}}." for n in range(3, 28)]
    plain = timeline(
        {
            "Courier": [
                "The flood {killed:3.1} 14 people after the dam {burst:2.1} on Monday.",
                "The dam was {repaired:1.1} in 1998.",
            ],
            "Herald": [
                "The dam {failed:2.1} and {killed:3.1} 22 people.",
                "The mayor reportedly {resigned:3.2}.",
                "Rain is {forecast:0.1}.",
            ],
            "Post": ["The dam {gave way:2.1}.", *chatter],
        },
        titles=["Repairs", "The dam bursts", "The toll"],
        differ=[("number", ["Courier:1 14 people"], ["Herald:1 22 people"])],
    )
    events = {event.id: event for event in plain.events}
    tolls = tuple(
        ReportedFigure(ref, Figure(start, start + 9, f"{n} people", n, "people"), day)
        for ref, n, day in zip(
            events["e3.1"].mentions, (14, 22), ("2021-03-02", "2021-03-04"), strict=True
        )
        for start in [plain.passage(ref).text.index(str(n))]
    )
    parts = {
        "e1.1": Development("1998", background=True),
        "e2.1": Development("2021-03-01T06:30", 3, consequences=("e3.1",), climax=True),
        "e3.1": Development("2021-03-01", 2, tolls, causes=("e2.1",), consequences=("e3.2",)),
        "e3.2": Development("2021-03", causes=("e3.1",)),
    }

    def developed(held):
        return tuple(replace(e, development=parts.get(e.id, Development())) for e in held)

    def reported(passage):
        report = Report(hedge="reportedly" if "reportedly" in passage.text else None)
        return replace(passage, mentions=tuple(replace(m, report=report) for m in passage.mentions))

    gull = {"outlet": "The Gull", "url": "https://gull.example/dam_(1)?a=1&copy;=2"}
    imprints = {
        "Courier": gull | {"date": "2021-03-02"},
        "Herald": gull | {"date": "2021-03-04", "url": "https://gull.example/toll"},
        "Post": {"url": "http://www.post.example/a"},
    }
    digest = (
        line(plain, "Courier:2 The dam was repaired in 1998.", "1998", 5, listed=False),
        line(plain, "Post:1 The dam gave way.", "2021-03-01", 1, at("Courier", 1), at("Herald", 1)),
        line(plain, "Courier:1 The flood killed 14 people", "2021-03-02", 3, dating="corrected"),
        line(plain, "Herald:3 Rain is forecast.", "2021-03-04", 4, prospective=True),
        line(plain, "Herald:2 The mayor reportedly resigned.", "2021-03-04", 2, dating="reported"),
    )
    return replace(
        plain,
        kind="news",
        digest=digest,
        fragments=tuple(
            replace(f, passages=tuple(map(reported, f.passages)), **imprints[f.name])
            for f in plain.fragments
        ),
        episodes=tuple(replace(s, events=developed(s.events)) for s in plain.episodes),
        unplaced=developed(plain.unplaced),
        plot_links=(
            PlotLink(events["e3.1"].mentions[0], events["e2.1"].mentions[0], "falling", 0.8),
        ),
    )


HOSTILE = (
    "</script><script>document.title='broken'</script>",
    '<img src=x onerror="document.title=1">',
    "=SUM(A1)",
    "[bold]loud[/bold]",
    "**stars** `ticks` [link](javascript:1) <!-- &amp; ]]>",
    "\x1b[31mred\x1b]0;title\x07\x00\x9b",
    "🙂 _x0041_",
)


def hostile():
    """Text that some format would like to obey, in names, ids, titles, labels and notices."""
    passages = [f"{text} The boat {{sank:{n}.1}}." for n, text in enumerate(HOSTILE, 1)]
    names = ["=SUM(A1)", '</script>"[bold]\x1b']
    built = timeline(dict.fromkeys(names, passages), titles=HOSTILE, notices=HOSTILE)
    return replace(
        built,
        fragments=tuple(replace(f, url="javascript:alert(1)") for f in built.fragments),
        episodes=tuple(
            replace(s, events=tuple(replace(e, label=s.title) for e in s.events))
            for s in built.episodes
        ),
    )


def inquest():
    """Testimony: Keeper has pages and lines, Nurse has time stamps, and Mate has neither."""
    story = timeline(
        {
            "Keeper": [
                "At 11.20 the barge {struck:1.1} the bridge.",
                "The bridge {fell:1.2}.",
                "{Yes:1.3}, sir.",
                "The barge {sank:2.1}.",
            ],
            "Mate": ["We {struck:1.1} at 11.45.", "Something {fell:1.2}.", "{No:1.3}, sir."],
            "Nurse": ["The bridge {fell:1.2} in.", "On Monday they {raised:2.2} it."],
        },
        titles=["The collision", "The wreck"],
        guessed=["2.2"],
        differ=[
            ("time", ["Keeper:1 11.20"], ["Mate:1 11.45"]),
            ("negation", ["Keeper:3 Yes"], ["Mate:3 No"]),
        ],
    )
    lit = {"question": "Was the lamp lit?"}
    spoken = {
        "Keeper:1": {"locator": "14:3–4", "speaker": "Mr. SALLOW"},
        "Keeper:2": {"locator": "14:5"},
        "Keeper:3": {"locator": "14:7", **lit},
        "Keeper:4": {"locator": "15:1"},
        "Mate:3": lit,
        "Nurse:1": {"locator": "00:00:06", "speaker": "Ada <b>Finch</b>"},
        "Nurse:2": {"locator": "00:00:15"},
    }
    struck = "XXXX-WXX-5T23:20"
    timings = {
        "e1.1": Timing(
            struck, "stated", struck, "XXXX-WXX-5T23:45", 1400, (span(story, "Keeper:1 11.20"),)
        ),
        "e1.2": Timing(None, "carried", struck),
        "e2.2": Timing("XXXX-WXX-1", "stated", sources=(span(story, "Nurse:2 Monday"),)),
    }
    return replace(
        story,
        kind="testimony",
        fragments=tuple(
            replace(f, passages=tuple(replace(p, **spoken.get(p.id, {})) for p in f.passages))
            for f in story.fragments
        ),
        episodes=tuple(
            replace(one, events=tuple(replace(e, timing=timings.get(e.id)) for e in one.events))
            for one in story.episodes
        ),
        parallels=tuple(
            replace(one, agreement="related") if "Mate:2" in (one.a[1], one.b[1]) else one
            for one in story.parallels
        ),
    )
