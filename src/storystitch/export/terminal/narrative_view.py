"""A narrative in the terminal: the continuous reading, and what no single telling says."""

from collections.abc import Sequence

from storystitch.export.continuous_reading import ASIDE, Paragraph
from storystitch.export.edition import Edition
from storystitch.export.stitching_gains import inferences, sole_witness
from storystitch.export.synopsis import Section
from storystitch.export.terminal.blocks import GAP, Block, Blocks, Style, heading, line
from storystitch.export.terminal.frame import GUESSED, episode_heading
from storystitch.support.display import count, listed, shorten

_QUOTED = 64
_MOST_INFERENCES = 3
_CITED_AS = {"agrees": "also", "related": "compare", "differs": "≠"}


def story(edition: Edition) -> Blocks:
    if edition.timeline.settings.get("method") == "paper":
        yield from _clause_by_clause(edition)
        return
    for reading in edition.reading:
        yield GAP
        yield episode_heading(reading.section)
        for n, paragraph in enumerate(reading.paragraphs):
            guessed = paragraph.guessed and n > 0
            yield _paragraph(paragraph, GUESSED if guessed else (" ", ""), indent=2)
        if note := f"{ASIDE}:" if reading.asides else reading.elsewhere:
            yield line((note, "dim"), indent=4)
        for paragraph in reading.asides:
            yield _paragraph(paragraph, (" ", ""), indent=4)


def _clause_by_clause(edition: Edition) -> Blocks:
    """Each event is an episode in the paper method, so titles would only repeat the text."""
    yield GAP
    for reading in edition.reading:
        for n, paragraph in enumerate(reading.paragraphs):
            number = f"{reading.section.number}." if n == 0 else ""
            yield _paragraph(paragraph, (f"{'?' * paragraph.guessed + number:>5}", "dim"), indent=0)


def _paragraph(paragraph: Paragraph, marker: tuple[str, str], indent: int) -> Block:
    also = paragraph.also and f"; also {listed(paragraph.also)}"
    related = paragraph.related and f"; compare {listed(paragraph.related)}"
    against = paragraph.against and f"≠ {listed(paragraph.against)}"
    conflicts = paragraph.conflicts and f"⇅ in another order in {listed(paragraph.conflicts)}"
    return line(
        *(said.excerpt.asked + said.excerpt.text for said in paragraph.lines),
        (f"[{', '.join(paragraph.citations)}{also or ''}{related or ''}]", Style.SOURCE),
        (against or "", Style.CLASH),
        (conflicts or "", Style.CLASH),
        indent=indent,
        marker=marker,
    )


def _ends(episodes: Sequence[Section]) -> Blocks:
    if episodes and set(episodes[0].tellings).isdisjoint(episodes[-1].tellings):
        start, end = (listed(episodes[n].tellings) for n in (0, -1))
        yield line(f"None has both the beginning ({start}) and the end ({end}).", indent=2)


def gains(edition: Edition) -> Blocks:
    yield from heading("What no single telling says")
    yield from _ends(edition.episodes)
    for telling, alone in sole_witness(edition).items():
        told = sum(telling in section.tellings for section in edition.episodes)
        share = f"tells {told} of the {count(len(edition.episodes), 'episode')}"
        yield line(
            (telling, "bold"), f"{share}, and alone has:" if alone else f"{share}.", indent=2
        )
        if alone:
            best = max(alone, key=lambda excerpt: (excerpt.whole, len(excerpt.positions)))
            more = f" and {len(alone) - 1} more" if len(alone) > 1 else ""
            yield line(
                f"“{best.text.strip()}”", (f"[{best.citation}{more}]", Style.SOURCE), indent=4
            )
    for inference in inferences(edition)[:_MOST_INFERENCES]:
        first, last = inference.first, inference.last
        shared, partner = sorted(inference.between, key=lambda excerpt: len(excerpt.text))
        relation = _CITED_AS[edition.agreements.between(shared.ref, partner.ref)]
        yield GAP
        yield line(f"Only {first.telling} and {last.telling} together give this order:", indent=2)
        for step, excerpt, source in (
            ("first", first, f"only {first.citation}"),
            ("then ", shared, f"{shared.citation}; {relation} {partner.citation}"),
            ("then ", last, f"only {last.citation}"),
        ):
            quoted = f"“{shorten(excerpt.text, _QUOTED)}”"
            yield line(quoted, (f"[{source}]", Style.SOURCE), indent=4, marker=(step, "dim"))
