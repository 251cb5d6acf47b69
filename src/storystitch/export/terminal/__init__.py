"""The timeline in a terminal."""

from typing import Literal

from rich.console import Console

from storystitch.errors import InputError
from storystitch.export.formats import require_digest
from storystitch.export.terminal.blocks import plain
from storystitch.model import Kind, TimelineData
from storystitch.model.options import require_choice

__all__ = ["View", "plain", "show", "show_gains", "view_for"]

View = Literal["story", "outline", "events", "digest"]


def view_for(kind: Kind, view: View | None, top: int | None) -> View:
    """Return the view asked for, or else the kind's own. Raises InputError if it does not suit."""
    chosen = view or ("digest" if kind == "news" or top is not None else "story")
    require_choice("view", chosen, View)
    if chosen == "digest":
        require_digest(kind, top)
    elif top is not None:
        raise InputError(
            f"--top sets the length of a digest, and has no effect on --view {chosen}. "
            "Leave one of them out."
        )
    return chosen


def show(
    timeline: TimelineData,
    console: Console,
    *,
    title: str | None = None,
    view: View | None = None,
    top: int | None = None,
) -> None:
    """Print a digest, one reading or chronology, a line an episode, or event by event."""
    from storystitch.export.edition import Edition
    from storystitch.export.terminal import (
        chronology_view,
        digest_view,
        frame,
        narrative_view,
        news_view,
    )

    view, edition = view_for(timeline.kind, view, top), Edition(timeline, title, top=top)
    if view == "digest":
        blocks = list(digest_view.digest(edition))
    else:
        views = {"narrative": narrative_view, "testimony": chronology_view, "news": news_view}
        story = views[timeline.kind].story
        body = {"story": story, "outline": frame.outline, "events": frame.events}[view]
        blocks = [*frame.opening(edition), *body(edition), *frame.closing(edition)]
    for block in blocks:
        console.print(block)


def show_gains(timeline: TimelineData, console: Console) -> None:
    """Print what no single telling says."""
    from storystitch.export.edition import Edition
    from storystitch.export.terminal import narrative_view, news_view

    edition = Edition(timeline)
    for block in (news_view if edition.news else narrative_view).gains(edition):
        console.print(block)
