"""Where tellings of one event disagree in a number, name, place, time or negation.

Two tellings disagree when they fill the same slot with different things: the same role of one
event, the count of the same noun, the name after the same words. What one merely omits, or calls
"he", fills no slot.
"""

from storystitch.differences.grouping import Difference, Variant, differences, words_at

__all__ = ["Difference", "Variant", "differences", "words_at"]
