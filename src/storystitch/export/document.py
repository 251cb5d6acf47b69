"""The timeline as JSON. Keys may be added; a change to an existing one raises `FORMAT`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import msgspec

from storystitch.export.differences import Difference, differences, words_at
from storystitch.model import (
    Correction,
    Development,
    Event,
    Fragment,
    MentionRef,
    Passage,
    PassageRef,
    Report,
    Timeline,
)

FORMAT = 1

Json = dict[str, Any]


def render(timeline: Timeline) -> bytes:
    return msgspec.json.format(msgspec.json.encode(to_dict(timeline)), indent=1) + b"\n"


def to_dict(timeline: Timeline) -> Json:
    """Return the timeline as plain lists and dicts, equal to its JSON export read back."""
    return {
        "format": FORMAT,
        "kind": timeline.kind,
        "settings": msgspec.json.decode(
            msgspec.json.encode(dict(timeline.settings), order="sorted")
        ),
        "notices": list(timeline.notices),
        "fragments": [_fragment(fragment) for fragment in timeline.fragments],
        "episodes": [
            {
                "id": episode.id,
                "title": episode.title,
                "confirmed": episode.confirmed,
                "events": [_event(timeline, event) for event in episode.events],
            }
            for episode in timeline.episodes
        ],
        "unplaced": [_event(timeline, event) for event in timeline.unplaced],
        "next": [list(edge) for edge in timeline.order],
        "parallels": [
            {
                "passages": [_address(parallel.a), _address(parallel.b)],
                "confidence": parallel.confidence,
                "conflict": parallel.conflict,
                "confirmed": parallel.confirmed,
            }
            for parallel in timeline.parallels
        ],
        "differences": [_difference(timeline, found) for found in differences(timeline)],
        "merges": [
            {
                "mentions": [_address(merge.a), _address(merge.b)],
                "confidence": merge.confidence,
                "confirmed": merge.confirmed,
            }
            for merge in timeline.merges
        ],
        "plot_links": [
            {
                "source": _address(link.source),
                "target": _address(link.target),
                "type": link.type,
                "confidence": link.confidence,
                "explicit": link.explicit,
                "signal": link.signal,
                "conflict": link.conflict,
            }
            for link in timeline.plot_links
        ],
        "copies": [list(group) for group in timeline.copies],
        "corrections": list(_corrections(timeline)),
    }


def _address(ref: PassageRef | MentionRef) -> Json:
    return ref._asdict()


def _fragment(fragment: Fragment) -> Json:
    return {
        "name": fragment.name,
        "date": fragment.date,
        "url": fragment.url,
        "passages": [_passage(passage) for passage in fragment.passages],
    }


def _passage(passage: Passage) -> Json:
    described: Json = {"id": passage.id, "text": passage.text}
    if passage.times:
        described["times"] = [asdict(time) for time in passage.times]
    if passage.boilerplate:
        described["boilerplate"] = True
    return described


def _event(timeline: Timeline, event: Event) -> Json:
    return {
        "id": event.id,
        "label": event.label,
        "confidence": event.confidence,
        "confirmed": event.confirmed,
        "guessed": event.guessed,
        **(_development(event.development) if event.development else {}),
        "mentions": [_mention(timeline, ref) for ref in event.mentions],
    }


def _development(development: Development) -> Json:
    return {
        "date": development.date,
        "sources": development.sources,
        "climax": development.climax,
        "background": development.background,
        "causes": list(development.causes),
        "consequences": list(development.consequences),
        "figures": [
            {
                "fragment": reported.mention.fragment,
                "passage": reported.mention.passage,
                **asdict(reported.figure),
                "reported": reported.reported,
            }
            for reported in development.figures
        ],
    }


def _mention(timeline: Timeline, ref: MentionRef) -> Json:
    mention = timeline.mention(ref)
    return {
        "fragment": ref.fragment,
        "passage": ref.passage,
        "start": ref.start,
        "end": ref.end,
        "text": mention.text,
        "lemma": mention.lemma,
        "form": mention.form,
        "mode": mention.mode,
        "negated": mention.negated,
        "reporting": mention.reporting,
        "quoted": mention.quoted,
        "roles": [
            {
                "label": role.label,
                "start": role.start,
                "end": role.end,
                "text": role.text,
                "referent": role.referent,
            }
            for role in mention.roles
        ],
        **(_report(mention.report) if mention.report else {}),
    }


def _report(report: Report) -> Json:
    return {
        "class": report.event_class,
        "speaker": report.speaker,
        "hedge": report.hedge,
        "figures": [asdict(figure) for figure in report.figures],
        "tlinks": [asdict(link) for link in report.time_links],
    }


def _difference(timeline: Timeline, difference: Difference) -> Json:
    return {
        "kind": difference.kind,
        "events": list(difference.events),
        "variants": [
            [span._asdict() | {"text": words_at(timeline, span)} for span in variant.spans]
            for variant in difference.variants
        ],
    }


def _corrections(timeline: Timeline) -> Iterator[Json]:
    reasons: dict[Correction, str] = {s.correction: s.reason for s in timeline.suspended}
    for correction in timeline.corrections:
        yield {"id": correction.id, **asdict(correction), "suspended": reasons.get(correction)}
