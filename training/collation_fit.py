"""Fitting the networks that find the cast and the differences, on stitched stories."""

from collections import defaultdict
from collections.abc import Mapping

from cast_examples import cast_examples, labelled_casts
from difference_examples import LabelledSlots, by_marks, labelled_slots
from narrative_fit import fit_linear
from variant_stories import variant_stories

from storystitch.cast.characters import CastSettings, find_characters, gather_evidence
from storystitch.differences.slots import align_particulars
from storystitch.graph.counterparts import Counterparts, CounterpartSettings
from storystitch.learned import encoder, entailment
from storystitch.learned.network import Network
from storystitch.learned.protocols import Entailment
from storystitch.model import TimelineData

Stitched = Mapping[str, tuple[TimelineData, Counterparts]]


def fit_collation(timelines: Mapping[str, TimelineData]) -> dict[str, Network]:
    """Stories are named as in `labels/`. Those that have no labels are passed over."""
    model = entailment.load()
    wanted = {*labelled_casts(), *labelled_slots(), *(one.name for one in variant_stories())}
    stories = {
        name: (one, Counterparts.of(one, encoder.load(), CounterpartSettings()))
        for name, one in timelines.items()
        if name in wanted
    }
    cast = fit_cast(stories, model)
    slots = labelled(stories, cast, model)
    return {"cast": fit_cast(stories, None), "cast-entailed": cast} | fit_differences(slots, model)


def fit_cast(stories: Stitched, model: Entailment | None) -> Network:
    """Fit on the clustering that the labels give, and again with the one that this fit gives."""
    casts = labelled_casts() | {story.name: story.cast for story in variant_stories()}
    evidence = {name: gather_evidence(*stories[name], model) for name in casts if name in stories}
    sets, network = defaultdict(list), None
    for _ in range(2):
        for name, own in evidence.items():
            if own and (examples := cast_examples(own, casts[name], network)):
                # Each tale counts as much as a whole other set: only there do parts change hands.
                sets[name if name.startswith("tales/") else name.partition("/")[0]].append(examples)
        network = fit_linear(sets.values(), strength=0.05)
    return network


def labelled(stories: Stitched, cast: Network, model: Entailment) -> dict[str, LabelledSlots]:
    labellers = labelled_slots() | {one.name: by_marks(one.sides) for one in variant_stories()}
    found = {}
    for name in sorted(labellers.keys() & stories.keys()):
        characters = find_characters(*stories[name], cast, model, CastSettings())
        aligned = align_particulars(stories[name][1], characters)
        if aligned.unlike:
            found[name] = LabelledSlots(aligned, labellers[name])
    return found


def fit_differences(stories: Mapping[str, LabelledSlots], model: Entailment) -> dict[str, Network]:

    def contrasts(entailed: Entailment | None) -> Network:
        """The variant stories have far more clashes than the real ones, and far plainer."""
        sets = defaultdict(list)
        for name, one in stories.items():
            sets[name.startswith("variants/")].append(one.contrast_examples(entailed))
        return fit_linear(sets.values())

    return {
        "slots": fit_linear([[one.slot_examples() for one in stories.values()]], strength=0.1),
        "contrasts": contrasts(None),
        "contrasts-entailed": contrasts(model),
    }
