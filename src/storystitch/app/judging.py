"""`storystitch.compare`: retellings, each judged alone against one original."""

import os
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

from storystitch.app import model_choice
from storystitch.app.public_comparison import Comparison
from storystitch.corrections import as_corrections, resolve
from storystitch.errors import InputError
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.passages import without
from storystitch.ingest.analysis import analyse
from storystitch.model import Correction, Fragment, Options
from storystitch.model.correction import ON_WORDS
from storystitch.stitcher.retelling import RetellingSettings
from storystitch.support import progress


def compare(
    reference: Fragment,
    retellings: Iterable[Fragment],
    *,
    aliases: Mapping[str, str] | None = None,
    corrections: str | os.PathLike[str] | Iterable[Correction] = (),
    threshold: float | None = None,
    encoder: str | None = None,
) -> Comparison:
    """Say what each retelling tells of the reference, leaves out and adds, and in what order.

    The options are those of `stitch`. Of the corrections, link, unlink and exclude apply, in
    whatever order the passages stand.

    Raises InputError for an option or fragment that cannot be used.
    """
    options = Options(threshold=threshold, encoder=encoder)
    given = as_corrections(corrections)
    progress.begin("analysing")
    [original] = analyse([reference], aliases=aliases)
    return judge(original, analyse(retellings, aliases=aliases), given, options)


def judge(
    original: Fragment,
    retellings: Sequence[Fragment],
    corrections: Sequence[Correction],
    options: Options,
) -> Comparison:
    """Compare analysed fragments."""
    if not retellings:
        raise InputError(f"There is nothing to compare with {original.name}. Give a retelling.")
    story = [original, *retellings]
    given, suspended = resolve([c for c in corrections if c.kind not in ON_WORDS], story)
    bearing = [
        one for one in given if one.correction.kind in ("link", "parallel", "unlink", "exclude")
    ]
    rulings = settle(story, bearing, "news")  # As in news, text order forbids nothing.
    original, *retellings = story = without(story, rulings.excluded)
    for empty in (one for one in story if not one.passages):
        raise InputError(
            f"{empty.name} has no passage to compare. Remove it, or undo an exclusion."
        )

    progress.begin("matching")
    chosen = model_choice.encoder_for(story, options.encoder)
    settings = RetellingSettings(options.threshold or RetellingSettings.threshold)
    judge_one = model_choice.for_retellings(original, chosen, settings)
    notices = [
        f"The correction “{one.correction}” is suspended: {one.reason}"
        for one in (*suspended, *rulings.suspended)
    ]
    return Comparison(
        original,
        tuple(judge_one(one, rulings) for one in retellings),
        {
            "version": version("storystitch"),
            "threshold": settings.threshold,
            "corrections": len(rulings.holding),
            "models": model_choice.record("retellings", chosen),
        },
        (*model_choice.notices("retellings", chosen), *notices),
    )
