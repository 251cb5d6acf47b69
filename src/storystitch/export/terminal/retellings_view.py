"""A comparison in the terminal: each retelling's scores, and what it leaves out and adds."""

from collections.abc import Collection

from storystitch.export.terminal.blocks import GAP, Blocks, Style, line
from storystitch.model import ComparisonData, Fragment, PassageRef
from storystitch.support.citations import beside_id, cite_runs
from storystitch.support.display import count, listed, percent, shorten

_MOST_QUOTED = 3


def summary(comparison: ComparisonData) -> Blocks:
    original = comparison.reference
    yield line((f"Retellings of {original.name}", "bold"))
    sizes = count(len(comparison.retellings), "retelling"), count(len(original.passages), "passage")
    yield line(("{}, each judged alone against its {}.".format(*sizes), "dim"))
    for notice in comparison.notices:
        yield line((notice, Style.DOUBT), marker=("!", Style.DOUBT))
    for one in comparison.retellings:
        told = f"tells {len(original.passages) - len(one.omitted)} ({percent(one.coverage)})"
        order = "" if one.order is None else f", with {percent(one.order)} of pairs in order"
        yield GAP
        yield line((one.name, "bold"), f"{told}{order}.")
        yield from _cited("Not found in it:", original, set(one.omitted))
        yield from _cited("No match found for:", one.fragment, {*one.added} - {*one.surely_added})
        yield from _cited("Surely not in the original:", one.fragment, one.surely_added)
        for passage in [p for p in one.fragment.passages if p.id in one.surely_added][
            :_MOST_QUOTED
        ]:
            yield line((f"“{shorten(passage.text, 90)}”", "dim"), indent=4)


def _cited(what: str, fragment: Fragment, ids: Collection[str]) -> Blocks:
    """In place of an id, a locator that also holds passages that are not meant would mislead."""
    shared = {passage.locator for passage in fragment.passages if passage.id not in ids}
    are_apart = shared.isdisjoint(p.locator for p in fragment.passages if p.id in ids)
    named = [
        (
            n,
            PassageRef(fragment.name, p.id),
            p.locator if are_apart or beside_id(p.id, p.locator) else None,
        )
        for n, p in enumerate(fragment.passages)
        if p.id in ids
    ]
    if named:
        yield line(what, (listed(cite_runs(named), most=12), Style.SOURCE), indent=2)
