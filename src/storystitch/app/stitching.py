"""`storystitch.stitch`: fragments to a timeline, with no database."""

import os
from collections.abc import Iterable, Mapping, Sequence

from storystitch.app import model_choice
from storystitch.app.planning import analyse_as, plan
from storystitch.app.public_timeline import Timeline, public
from storystitch.cast.naming import with_names_pinned
from storystitch.corrections import as_corrections
from storystitch.errors import CorrectionError
from storystitch.ingest.fragment_languages import with_languages
from storystitch.ingest.validation import check_story, checked
from storystitch.model import (
    Correction,
    Fragment,
    Kind,
    Method,
    Options,
    Scaling,
    TimelineData,
    Variant,
)


def stitch(
    fragments: Iterable[Fragment],
    *,
    method: Method = "default",
    kind: Kind = "narrative",
    aliases: Mapping[str, str] | None = None,
    corrections: str | os.PathLike[str] | Iterable[Correction] = (),
    threshold: float | None = None,
    detail: float = 1.0,
    lead: str | None = None,
    encoder: str | None = None,
    variant: Variant = "concat",
    scaling: Scaling = "centred",
    entailment: bool = True,
) -> Timeline:
    """Stitch fragments, as `read` returns them, into the timeline that Neo4j would hold.

    `aliases` names other words, as in `{"We": "God"}`. `corrections` is a CSV file or another
    timeline's `corrections`. `threshold` is the least confidence of a match, `detail` above 1
    makes episodes finer, and `lead` is the fragment whose order wins a conflict. `variant` and
    `scaling` choose the paper method's vectors. `entailment=False` goes without the model that
    helps to find the cast and the differences.

    Raises InputError for an option or fragment that cannot be used, and CorrectionError for a
    correction that the tellings' order rules out.
    """
    options = Options(method, threshold, detail, lead, encoder, variant, scaling, entailment)
    given = as_corrections(corrections)
    story = _analysed(fragments, kind, aliases, options)

    def corrected(applied: Sequence[Correction]) -> TimelineData:
        return plan(story, kind=kind, options=options, corrections=applied).timeline

    timeline = corrected(with_names_pinned(given, corrected))
    for suspended in timeline.suspended:
        if suspended.impossible:
            raise CorrectionError(f"`{suspended.correction}` is impossible. {suspended.reason}")
    return public(timeline)


def _analysed(
    fragments: Iterable[Fragment], kind: Kind, aliases: Mapping[str, str] | None, options: Options
) -> list[Fragment]:
    """Parse, while the other cores encode what the default method will ask for."""
    given = checked(fragments)
    check_story(given)
    given = with_languages(given)
    is_plain_news = not options.encoder and all(one.is_english for one in given)
    if options.method == "paper" or (kind == "news" and not is_plain_news):
        return analyse_as(given, kind, aliases)
    return analyse_as(
        given,
        kind,
        aliases,
        lambda texts: model_choice.encoder_for(given, options.encoder).encoding_meanwhile(texts),
    )
