"""Plot links in the Event StoryLine Corpus's format: source tokens, target tokens and type."""

import re
from collections.abc import Iterator
from itertools import count

from storystitch.errors import InputError
from storystitch.model import Fragment, MentionRef, PassageRef, TimelineData
from storystitch.support.display import one_line

_TYPES = {"rising": "PRECONDITION", "falling": "FALLING_ACTION"}

_Tokens = tuple[tuple[int, int, int], ...]


def render(timeline: TimelineData) -> bytes:
    """Write a line for each link. With several articles, a fourth column names the article."""
    if timeline.kind != "news":
        raise InputError("Only news has plot links. Ingest the articles with --kind news.")
    tokens = dict(pair for fragment in timeline.fragments for pair in _tokens(fragment))

    def ids(ref: MentionRef) -> str:
        own = tokens[ref.passage_ref]
        return "_".join(str(id_) for id_, start, end in own if start < ref.end and ref.start < end)

    lines = []
    for link in timeline.plot_links:
        article = [one_line(link.source.fragment)] if len(timeline.fragments) > 1 else []
        lines.append("\t".join([ids(link.source), ids(link.target), _TYPES[link.type], *article]))
    return "".join(f"{line}\n" for line in lines).encode()


def _tokens(fragment: Fragment) -> Iterator[tuple[PassageRef, _Tokens]]:
    """Use the corpus's tokens, or else number each word and mark of the article from 1."""
    numbers = count(1)
    for passage in fragment.passages:
        words = re.finditer(r"\w+|[^\w\s]", passage.text)
        own = passage.tokens or tuple((next(numbers), word.start(), word.end()) for word in words)
        yield PassageRef(fragment.name, passage.id), own
