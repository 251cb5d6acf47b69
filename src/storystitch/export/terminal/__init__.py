"""The timeline in a terminal."""

from typing import Literal

from rich.console import Console

from storystitch.export.terminal.blocks import plain
from storystitch.model import TimelineData
from storystitch.model.options import require_choice

__all__ = ["View", "plain", "show", "show_gains"]

View = Literal["story", "outline", "events"]


def show(
    timeline: TimelineData, console: Console, *, title: str | None = None, view: View = "story"
) -> None:
    """Print the story as one reading or chronology, as a line an episode, or event by event."""
    from storystitch.export.edition import Edition
    from storystitch.export.terminal import chronology_view, frame, narrative_view, news_view

    require_choice("view", view, View)
    edition = Edition(timeline, title)
    views = {"narrative": narrative_view, "testimony": chronology_view, "news": news_view}
    story = views[timeline.kind].story
    body = {"story": story, "outline": frame.outline, "events": frame.events}[view]
    for part in frame.opening, body, frame.closing:
        for block in part(edition):
            console.print(block)


def show_gains(timeline: TimelineData, console: Console) -> None:
    """Print what no single telling says."""
    from storystitch.export.edition import Edition
    from storystitch.export.terminal import narrative_view, news_view

    edition = Edition(timeline)
    for block in (news_view if edition.news else narrative_view).gains(edition):
        console.print(block)
