"""Making a telling of each speaker in a file."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.ingest.files.transcripts.examination import is_called
from storystitch.model import Fragment, Passage
from storystitch.support.display import some_of

log = logging.getLogger(__name__)


def split_by_speaker(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Name each part after its speaker, with the whole's name before it if that is taken."""
    taken = Counter(name for one in fragments for name in {one.name, *_speakers(one)})
    return [part for fragment in fragments for part in _parts(fragment, taken)]


def _parts(fragment: Fragment, taken: Counter[str]) -> Iterator[Fragment]:
    if len(_speakers(fragment)) < 2:
        yield fragment
        return
    parts: dict[str, list[Passage]] = {}
    for position, passage in enumerate(fragment.passages, start=1):
        name = passage.speaker or fragment.name
        if passage.speaker and taken[name] > 1:
            name = f"{fragment.name}/{name}"
        own = parts.setdefault(name, [])
        is_counted = passage.id == f"{fragment.name}:{position}"
        own.append(replace(passage, id=f"{name}:{len(own) + 1}") if is_counted else passage)
    yield from (replace(fragment, name=name, passages=tuple(own)) for name, own in parts.items())


def _speakers(fragment: Fragment) -> list[str]:
    return list(dict.fromkeys(one.speaker for one in fragment.passages if one.speaker))


def warn_of_several_witnesses(fragments: Iterable[Fragment]) -> None:
    """Witnesses who are examined in turn each start the story again, unlike people in a chat."""
    for fragment in fragments:
        answers = (passage for passage in fragment.passages if passage.question)
        asked = list(dict.fromkeys(one.speaker for one in answers if one.speaker))
        if len(asked) > 1:
            log.warning(
                "%s is one telling with several witnesses: %s. To make a telling of each, add "
                "--split-speakers.",
                fragment.name,
                some_of(asked),
            )


def require_speakers(fragments: Iterable[Fragment], names: Iterable[str]) -> None:
    speakers = list(dict.fromkeys(name for one in fragments for name in _speakers(one)))
    for name in names:
        if not name.strip() or not any(is_called(speaker, name) for speaker in speakers):
            known = f"Those read are {some_of(speakers, 12)}" if speakers else "None has a name"
            raise InputError(f"--witness: no speaker is called {name!r}. {known}.")
