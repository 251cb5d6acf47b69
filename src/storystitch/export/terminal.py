"""The timeline in a terminal."""

from rich.console import Console
from rich.text import Text

from storystitch.model import Timeline


def show(timeline: Timeline, console: Console) -> None:
    for number, episode in enumerate(timeline.episodes, 1):
        console.print(Text(f"{number}. {episode.title}", style="bold"))
        for event in episode.events:
            cited = ", ".join(dict.fromkeys(ref.passage for ref in event.mentions))
            console.print(Text(f"   {event.label}  ({cited})"))
