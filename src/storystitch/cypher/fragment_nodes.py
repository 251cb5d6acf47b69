"""Fragments, passages, mentions and times in the graph."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from typing import Any

from storystitch.cypher.packing import fields, pack, unpack
from storystitch.cypher.transaction import Transaction
from storystitch.learned import memory
from storystitch.model import Fragment, Mention, Passage, PassageRef
from storystitch.support.citations import cite

_ROLES = ("agent", "patient", "recipient", "place", "time")
_UNUSED = re.compile(
    ',"speaker":null,"question":null,"locator":null|,"clause":null|,"language":(?:null|"en")'
)


def digest(fragment: Fragment) -> str:
    """Leave out the unused fields that the first release lacked, so that its digests still hold."""
    return hashlib.sha256(_UNUSED.sub("", pack(fragment)).encode()).hexdigest()


def write(tx: Transaction, fragments: Sequence[Fragment]) -> None:
    """Add fragments whose names the story does not have."""
    tx.each(
        "fragment_nodes.create_fragments",
        [
            fields(fragment, "name date url outlet language")
            | {
                "key": tx.key(fragment.name),
                "digest": digest(fragment),
                "passages": len(fragment.passages),
                "mentions": sum(len(passage.mentions) for passage in fragment.passages),
                "data": pack(fragment, passages=()),
            }
            for fragment in fragments
        ],
    )
    tx.each("fragment_nodes.create_passages", [row for f in fragments for row in _passages(tx, f)])
    tx.each(
        "fragment_nodes.chain_mentions",
        [[tx.key(*ref) for ref, _ in f.mentions()] for f in fragments],
    )
    tx.each("fragment_nodes.create_times", [row for f in fragments for row in _times(tx, f)])


def arrange(tx: Transaction, names: Iterable[str]) -> None:
    """Record the order in which all the story's fragments are shown."""
    tx.run("fragment_nodes.arrange", positions={name: n for n, name in enumerate(names)})


def add_citations(tx: Transaction, fragments: Iterable[Fragment]) -> None:
    """Release 0.1.0 stored none."""
    cited = ((PassageRef(f.name, p.id), p.locator) for f in fragments for p in f.passages)
    tx.each("fragment_nodes.add_citations", [[tx.key(*ref), cite(ref, at)] for ref, at in cited])


def set_locators(tx: Transaction, fragment: Fragment) -> None:
    """Bring up to date a stored fragment that differs in nothing but its locators."""
    rows = [row["passage"] for row in _passages(tx, fragment)]
    tx.each("fragment_nodes.set_locators", rows, of=tx.key(fragment.name), digest=digest(fragment))


def read(tx: Transaction, names: Iterable[str]) -> tuple[Fragment, ...]:
    """Return the named fragments, in that order."""
    return tuple(
        unpack(Fragment, data, passages=tuple(_read_passage(*passage) for passage in passages))
        for name in names
        for data, passages in tx.run("fragment_nodes.read_fragment", key=tx.key(name))
    )


def recall(tx: Transaction, digests: Mapping[str, str]) -> tuple[Fragment, ...]:
    """As `read`, but a caller that is `remembering` reads only those that are not kept."""

    def one(name: str, stated: str) -> Fragment:
        if found := memory.recall("fragment", stated, Fragment, memory.MOST_FRAGMENTS):
            return found
        [fragment] = read(tx, [name])
        if memory.is_on() and digest(fragment) == stated:  # Or it was changed from outside.
            memory.keep("fragment", stated, fragment, memory.MOST_FRAGMENTS)
        return fragment

    return tuple(starmap(one, digests.items()))


def _read_passage(data: str, text: str, mentions: list[str]) -> Passage:
    return unpack(Passage, data, text=text, mentions=tuple(unpack(Mention, m) for m in mentions))


def _passages(tx: Transaction, fragment: Fragment) -> Iterator[dict[str, Any]]:
    earlier_mentions = 0
    for position, passage in enumerate(fragment.passages):
        address = fragment.name, passage.id
        yield {
            "fragment": tx.key(fragment.name),
            "passage": fields(passage, "id text boilerplate speaker question locator")
            | {
                "key": tx.key(*address),
                "name": passage.id,
                "citation": cite(PassageRef(*address), passage.locator),
                "position": position,
                "data": pack(passage, text="", mentions=()),
            },
            "mentions": [
                _mention(mention)
                | {"key": tx.key(*address, mention.start, mention.end), "position": number}
                for number, mention in enumerate(passage.mentions, earlier_mentions)
            ],
        }
        earlier_mentions += len(passage.mentions)


def _mention(mention: Mention) -> dict[str, Any]:
    properties = fields(mention, "text start end lemma form negated reporting quoted mode")
    for role in mention.roles:
        label = role.label if role.label in _ROLES else "other"
        filler = role.referent or role.text
        properties[label] = f"{properties[label]}; {filler}" if label in properties else filler
    if mention.report:
        properties |= fields(mention.report, "event_class speaker hedge")
    return properties | {"data": pack(mention)}


def _times(tx: Transaction, fragment: Fragment) -> Iterator[dict[str, Any]]:
    links = defaultdict(list)
    for ref, mention in fragment.mentions():
        for link in mention.report.time_links if mention.report else ():
            links[link.passage, link.start].append({"mention": tx.key(*ref), "type": link.type})
    if fragment.date:
        yield {
            "owner": tx.key(fragment.name),
            "time": {
                "name": fragment.date,
                "value": fragment.date,
                "type": "DATE",
                "fragment": fragment.name,
            },
            "links": links[None, None],
        }
    for passage in fragment.passages:
        for time in passage.times:
            yield {
                "owner": tx.key(fragment.name, passage.id),
                "time": fields(time, "text start end type value")
                | {"name": time.value or time.text, "fragment": fragment.name},
                "links": links[passage.id, time.start],
            }
