"""The timeline in a terminal."""

from typing import Literal

from rich.console import Console

from storystitch.export.terminal.layout import plain
from storystitch.model import Timeline
from storystitch.model.options import require_choice

__all__ = ["View", "plain", "show", "show_gains"]

View = Literal["story", "outline", "events"]


def show(
    timeline: Timeline, console: Console, *, title: str | None = None, view: View = "story"
) -> None:
    """Print the story as one reading, as a line an episode, or event by event."""
    from storystitch.export.edition import Edition
    from storystitch.export.terminal import frame, narrative, news

    require_choice("view", view, View)
    edition = Edition(timeline, title)
    story = news.story if edition.news else narrative.story
    body = {"story": story, "outline": frame.outline, "events": frame.events}[view]
    for part in frame.opening, body, frame.closing:
        for block in part(edition):
            console.print(block)


def show_gains(timeline: Timeline, console: Console) -> None:
    """Print what no single telling says."""
    from storystitch.export.edition import Edition
    from storystitch.export.terminal import narrative, news

    edition = Edition(timeline)
    for block in (news if edition.news else narrative).gains(edition):
        console.print(block)
