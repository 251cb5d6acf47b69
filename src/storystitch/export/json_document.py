"""The timeline as JSON. Keys may be added; a change to an existing one raises `FORMAT`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import msgspec

from storystitch.export.digest_entries import Entry, entries
from storystitch.model import (
    Character,
    Development,
    Difference,
    Event,
    Fragment,
    Mention,
    MentionRef,
    Merge,
    Parallel,
    Passage,
    Report,
    Span,
    TimelineData,
    Timing,
)
from storystitch.support.attributes import picked

FORMAT = 1

Json = dict[str, Any]


def render(timeline: TimelineData) -> bytes:
    return msgspec.json.format(msgspec.json.encode(to_dict(timeline)), indent=1) + b"\n"


def to_dict(timeline: TimelineData) -> Json:
    """Return the timeline as plain lists and dicts, equal to its JSON export read back."""
    return {
        "format": FORMAT,
        "kind": timeline.kind,
        "settings": msgspec.json.decode(
            msgspec.json.encode(dict(timeline.settings), order="sorted")
        ),
        "notices": list(timeline.notices),
        "fragments": [_fragment(fragment) for fragment in timeline.fragments],
        "digest": [_digest_line(timeline, entry) for entry in entries(timeline)],
        "episodes": [
            picked(one, "id title confirmed") | {"events": _events(timeline, one.events)}
            for one in timeline.episodes
        ],
        "unplaced": _events(timeline, timeline.unplaced),
        "next": [list(edge) for edge in timeline.order],
        "parallels": [
            {"passages": _ends(one)} | picked(one, "confidence conflict confirmed agreement")
            for one in timeline.parallels
        ],
        "differences": [_difference(timeline, found) for found in timeline.differences],
        "characters": [_character(timeline, one) for one in timeline.characters],
        "merges": [
            {"mentions": _ends(one)} | picked(one, "confidence confirmed")
            for one in timeline.merges
        ],
        "plot_links": [
            {"source": link.source._asdict(), "target": link.target._asdict()}
            | picked(link, "type confidence explicit signal conflict")
            for link in timeline.plot_links
        ],
        "out_of_order": [ref._asdict() for ref in timeline.out_of_order],
        "copies": [list(group) for group in timeline.copies],
        "corrections": list(_corrections(timeline)),
    }


def _ends(match: Parallel | Merge) -> list[Json]:
    return [match.a._asdict(), match.b._asdict()]


def _fragment(fragment: Fragment) -> Json:
    passages = list(map(_passage, fragment.passages))
    return picked(fragment, "name date url outlet language") | {"passages": passages}


def _passage(passage: Passage) -> Json:
    described: Json = picked(passage, "id text speaker question locator")
    if passage.times:
        described["times"] = [asdict(time) for time in passage.times]
    if passage.boilerplate:
        described["boilerplate"] = True
    return described


def _digest_line(timeline: TimelineData, entry: Entry) -> Json:
    line = entry.line
    return {
        "title": timeline.words(line.quote),
        "date": line.date,
        "quote": _words(timeline, line.quote),
        "events": list(line.events),
        **picked(line, "dating prospective rank"),
        "sources": [one.told._asdict() | picked(one, "outlet url") for one in entry.sources],
    }


def _events(timeline: TimelineData, events: Iterable[Event]) -> list[Json]:
    return [
        picked(event, "id label confidence confirmed guessed")
        | (_development(event.development) if event.development else {})
        | (_timing(timeline, event.timing) if event.timing or timeline.kind == "testimony" else {})
        | {"mentions": [_mention(ref, timeline.mention(ref)) for ref in event.mentions]}
        for event in events
    ]


def _timing(timeline: TimelineData, timing: Timing | None) -> Json:
    if timing is None:
        return {"date": None, "timing": None}
    sources = [_words(timeline, span) for span in timing.sources]
    return {
        "date": timing.date,
        "timing": picked(timing, "basis earliest latest minute") | {"sources": sources},
    }


def _development(development: Development) -> Json:
    return picked(development, "date qualifier zone inferred sources climax background") | {
        "causes": list(development.causes),
        "consequences": list(development.consequences),
        "related": list(development.related),
        "climax_of": list(development.climax_of),
        "figures": [
            one.mention.passage_ref._asdict() | asdict(one.figure) | picked(one, "reported speaker")
            for one in development.figures
        ],
    }


def _mention(ref: MentionRef, mention: Mention) -> Json:
    return {
        **ref._asdict(),
        **picked(mention, "text lemma form mode negated reporting quoted"),
        "roles": [picked(role, "label start end text referent") for role in mention.roles],
        **(_report(mention.report) if mention.report else {}),
    }


def _report(report: Report) -> Json:
    return {
        "class": report.event_class,
        **picked(report, "speaker hedge"),
        "figures": [asdict(figure) for figure in report.figures],
        "tlinks": [asdict(link) for link in report.time_links],
    }


def _difference(timeline: TimelineData, difference: Difference) -> Json:
    return picked(difference, "kind confidence confirmed") | {
        "events": list(difference.events),
        "variants": [[_words(timeline, span) for span in side] for side in difference.variants],
    }


def _character(timeline: TimelineData, character: Character) -> Json:
    mentions = [_words(timeline, appearance.at) for appearance in character.appearances]
    return picked(character, "id name confidence confirmed") | {"mentions": mentions}


def _words(timeline: TimelineData, span: Span) -> Json:
    return span._asdict() | {"text": timeline.words(span)}


def _corrections(timeline: TimelineData) -> Iterator[Json]:
    reasons = {s.correction: s.reason for s in timeline.suspended}
    for correction in timeline.corrections:
        yield {"id": correction.id, **asdict(correction), "suspended": reasons.get(correction)}
