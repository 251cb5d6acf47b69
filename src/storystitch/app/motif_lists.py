"""A user's list of motifs: reading it, and looking for each in a story."""

import os
from collections.abc import Iterable
from pathlib import Path

from storystitch.differences.motif_search import find_motifs
from storystitch.errors import InputError
from storystitch.ingest.analysis import analyse
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.source_files import load
from storystitch.learned import encoder
from storystitch.model import Fragment, Motif, Passage, TimelineData
from storystitch.model.fragments import ENGLISH
from storystitch.support import limits
from storystitch.support.display import some_of

Motifs = str | os.PathLike[str] | Iterable[str]
"""A text file with a motif on each line, or the motifs themselves."""

_SHOWN_IN = ("motifs", "html")


def read_motifs(motifs: Motifs, format: str, encoding: str | None = None) -> list[str]:
    """Return the motifs, or raise InputError if there are none or the format cannot show them."""
    if format not in _SHOWN_IN:
        raise InputError(f"The format {format} has no motif table. Add --format motifs.")
    where, lines = "The list of motifs", motifs
    if isinstance(lines, str | os.PathLike):
        source = load(Path(lines))
        where, lines = str(source), decode(source, encoding).splitlines()
    listed = [" ".join(line.split()) for line in lines if any(map(str.isalnum, line))]
    if not listed:
        raise InputError(f"{where} holds no motif. Write one a line, such as: glass slipper")
    limits.MOTIFS.check(len(listed), where)
    limits.MOTIF_LENGTH.check(max(map(len, listed)), where)
    return listed


def search(motifs: Iterable[str], timeline: TimelineData) -> tuple[Motif, ...]:
    """The search's thresholds hold for the default encoder, whichever one stitched the story."""
    if others := [one.name for one in timeline.fragments if not one.is_english]:
        raise InputError(
            f"Your own motifs can be looked for in English only, and so not in {some_of(others)}. "
            "Without --motifs, the table has a row for each episode."
        )
    # A fragment each, so that no pronoun is taken to point at the line above.
    apart = (
        Fragment(str(n), (Passage("1", text),), language=ENGLISH) for n, text in enumerate(motifs)
    )
    analysed = [one.passages[0] for one in analyse(apart)]
    return find_motifs(analysed, timeline.fragments, encoder.load())
