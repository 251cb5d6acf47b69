"""The listed lines of a digest as nodes, for queries. The Story node holds the whole digest."""

from typing import Any

from storystitch.cypher import revising
from storystitch.cypher.guarded_merges import Refused
from storystitch.cypher.packing import fields
from storystitch.cypher.transaction import Transaction
from storystitch.model import DigestLine, Fragment, TimelineData
from storystitch.support.outlets import link_to, outlet_of


def revise(tx: Transaction, stored: TimelineData, timeline: TimelineData) -> None:
    if (stored.digest or ()) != (timeline.digest or ()):
        _require_whole(timeline)
        new = revising.nodes(tx, "DigestLine", _rows(tx, stored), _rows(tx, timeline))
        tx.each("digest_nodes.create_lines", new)


def _rows(tx: Transaction, timeline: TimelineData) -> list[dict[str, Any]]:
    fragments = {fragment.name: fragment for fragment in timeline.fragments}
    listed = (line for line in timeline.digest or () if line.listed)
    return [_row(tx, timeline, fragments, *one) for one in enumerate(listed)]


def _require_whole(timeline: TimelineData) -> None:
    lengths = {(f.name, p.id): len(p.text) for f in timeline.fragments for p in f.passages}
    for line in timeline.digest or ():
        quoted = 0 <= line.quote.start <= line.quote.end <= lengths.get(line.quote.passage_ref, -1)
        if not (quoted and all(ref in lengths for ref in line.tellings)):
            raise Refused("its digest quotes words that the story has not")


def _row(
    tx: Transaction,
    timeline: TimelineData,
    fragments: dict[str, Fragment],
    position: int,
    line: DigestLine,
) -> dict[str, Any]:
    text = timeline.words(line.quote)
    own = {"position": position, "name": text[:60], "text": text, "events": list(line.events)}
    tellings = [
        {
            "passage": tx.key(*ref),
            "properties": {
                "position": n,
                "outlet": outlet_of(fragments[ref.fragment]),
                "url": link_to(fragments[ref.fragment]),
            },
        }
        for n, ref in enumerate(line.tellings)
    ]
    return {"properties": fields(line, "date dating rank prospective") | own, "tellings": tellings}
