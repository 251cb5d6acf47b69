"""Which character speaks each passage."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from storystitch.model import PassageRef, TimelineData


def spoken_by(timeline: TimelineData) -> Iterator[tuple[int, list[PassageRef]]]:
    """Yield, for each speaker who is in the cast, their position there and their passages.

    A speaker is the character whom their "I" most often stands for, or else the one of their name.
    In testimony, a passage with no speaker is its account's witness's.
    """
    speaker = {
        PassageRef(fragment.name, passage.id): (fragment.name, passage.speaker or fragment.name)
        for fragment in timeline.fragments
        for passage in fragment.passages
        if passage.speaker or timeline.kind == "testimony"
    }
    if not speaker:
        return
    from storystitch.lang import en  # Slow to import.

    named: dict[str, int] = {}
    selves: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for number, character in enumerate(timeline.characters):
        named.setdefault(character.name.casefold(), number)
        for seen in character.appearances:
            named.setdefault(seen.called.casefold(), number)
            own = timeline.words(seen.at).lower() in en.ONESELF
            quoted = any(timeline.mention(ref).quoted for ref, _ in seen.roles)
            if own and not quoted and (who := speaker.get(seen.at.passage_ref)):
                selves[who][number] += 1
    passages = defaultdict(list)
    for ref, who in speaker.items():
        passages[who].append(ref)
    for who, refs in passages.items():
        if who in selves:
            yield selves[who].most_common(1)[0][0], refs
        elif (found := named.get(who[1].casefold())) is not None:
            yield found, refs
