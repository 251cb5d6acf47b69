"""Why a correction was refused, with the earlier rulings that stand in its way."""

import re
from typing import Any

from storystitch.app.editing import Change
from storystitch.corrections import resolve
from storystitch.errors import CorrectionError
from storystitch.model import PassageRef, Ruling, TimelineData

_SEVERAL = re.compile(r"the ruling below((,| and) the ruling below)+")
_NEVER_IN_THE_WAY = ("rename", "split", "join", "name")


def refusal(error: CorrectionError, tried: Change, timeline: TimelineData) -> dict[str, Any]:
    """The page has each ruling in the tellings' words, so they are given here by their ids."""
    reason = str(error).split("` was refused. ", 1)[-1]
    rivals = [one for one in timeline.corrections if f"`{one}`" in reason or one.id in reason]
    for one in rivals:
        reason = reason.replace(f" ({one.id})", "").replace(f"`{one}`", "the ruling below")
        reason = reason.replace(one.id, "that")
    reason = _SEVERAL.sub("the rulings below", reason)
    if not rivals:
        new = [*tried.add, *(one for _, one in tried.reinstate)]
        at_stake = {ref for one in resolve(new, timeline.fragments)[0] for ref in _passages(one)}
        rivals = [
            one.correction
            for one in resolve(timeline.corrections, timeline.fragments)[0]
            if one.correction.kind not in _NEVER_IN_THE_WAY and at_stake & _passages(one)
        ]
    return {"error": reason, "rivals": [one.id for one in rivals]}


def _passages(ruling: Ruling) -> set[PassageRef]:
    return {*ruling.a.passages, *(ruling.b.passages if ruling.b else ())}
