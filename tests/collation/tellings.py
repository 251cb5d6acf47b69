"""Short stories, stitched by the real models."""

import storystitch
from storystitch.model import Fragment, Passage

OPENING = "A storm broke over the harbour."
CLOSE = "The town was quiet again by winter."


def stitched(*tellings, **options):
    """Each telling is a list of sentences. They are named A, B and so on."""
    fragments = [
        Fragment(name, tuple(Passage(f"{name}:{n}", text) for n, text in enumerate(texts, 1)))
        for name, texts in zip("ABCDE", tellings, strict=False)
    ]
    return storystitch.stitch(fragments, **options)


def framed(*sentences, **options):
    """Stitch tellings that are the same but for their second sentence."""
    return stitched(*([OPENING, one, CLOSE] for one in sentences), **options)


def listed(timeline):
    return [
        (d.kind, *(timeline.words(side[0]) for side in d.variants)) for d in timeline.differences
    ]
