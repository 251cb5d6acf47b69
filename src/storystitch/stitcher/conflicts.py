"""Which of the parallels that are out of order are real conflicts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from storystitch.graph.matches import Match
from storystitch.graph.passages import Passages


@dataclass(frozen=True)
class ConflictSettings:
    sure: float = 0.55
    near_best: float = 0.8  # A match under this share of another's confidence is clearly the worse.
    nearby: int = 3


def sort_out_conflicts(
    passages: Passages, matches: Sequence[Match], settings: ConflictSettings
) -> list[Match]:
    """Keep the matches in order and the real conflicts, and drop the rest."""
    homes = defaultdict(list)
    for match in matches:
        if match.in_order:
            homes[match.a].append((match.b, match.confidence))
            homes[match.b].append((match.a, match.confidence))

    def rivals(one: int, other: int) -> list[tuple[int, float]]:
        return [home for home in homes[one] if passages.telling[home[0]] == passages.telling[other]]

    def is_in_a_block(match: Match) -> bool:
        """Where a few passages all answer to each other, some pairs must cross."""
        return all(
            any(abs(rival - other) <= settings.nearby for rival, _ in rivals(one, other))
            for one, other in ((match.a, match.b), (match.b, match.a))
        )

    def is_conflict(match: Match) -> bool:
        """A conflict is a claim about the tellings, which a doubtful match cannot make."""
        a, b = match.a, match.b
        needed = [settings.sure, *(confidence for _, confidence in rivals(a, b) + rivals(b, a))]
        if homes[a] and homes[b]:  # Each is attested where it stands: likelier two events than one.
            needed += [settings.near_best * confidence for _, confidence in homes[a] + homes[b]]
        return match.confidence >= max(needed)

    kept = []
    for match in matches:
        if match.in_order or is_in_a_block(match):
            kept.append(replace(match, conflict=False))
        elif is_conflict(match):
            kept.append(match)
    return kept
