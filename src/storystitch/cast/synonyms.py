"""Which descriptions mean the same, and which exclude each other, by an entailment model.

An encoder finds "mother" as like "daughter" as "lad" is like "boy".
"""

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np
from scipy import sparse

from storystitch.cast.designations import Use
from storystitch.lang import en
from storystitch.learned.protocols import Entailment
from storystitch.support.term_matrices import term_matrix

_MOST_ASKED = 30  # Of the commonest nouns.
_SURE = 0.9


def word_signs(
    uses: Mapping[str, Sequence[Use]], takes: Mapping[str, str], entailment: Entailment
) -> dict[str, sparse.csr_array]:
    """Return symmetric matrices over the designations. Sex and number settle most pairs."""
    nouns = {name: own[0].head for name, own in uses.items() if own[0].is_description}
    commonest = sorted(nouns, key=lambda name: -len(uses[name]))
    asked = list(dict.fromkeys(nouns[name] for name in commonest))[:_MOST_ASKED]
    singular = {nouns[name] for name in nouns if takes.get(name) != "they"}
    pairs = [
        (a, b)
        for a, b in permutations(asked, 2)
        if len({en.SEX.get(a), en.SEX.get(b)} - {None}) < 2 and (a in singular) == (b in singular)
    ]
    said = [(en.ABOUT_A_NOUN.format(a), en.ABOUT_A_NOUN.format(b)) for a, b in pairs]
    verdict = np.zeros((len(asked), len(asked), 2), np.float32)
    for (a, b), chances in zip(pairs, entailment.verdicts(said), strict=True):
        verdict[asked.index(a), asked.index(b)] = chances
    contradicts, entails = verdict.transpose(2, 0, 1)
    has = np.array([[nouns.get(name) == noun for noun in asked] for name in uses], np.float32)
    tellings = term_matrix({use.at.fragment for use in own} for own in uses.values())

    def spread(by_noun: np.ndarray) -> sparse.csr_array:
        return (
            sparse.csr_array(has)
            @ sparse.csr_array(by_noun.astype(np.float32))
            @ sparse.csr_array(has.T)
        )

    opposed = spread(np.minimum(contradicts, contradicts.T) > _SURE)
    return {
        "synonyms": spread(np.minimum(entails, entails.T)),
        "a_kind_of": spread(np.abs(entails - entails.T)),
        # One telling's fairy may be another's calf, but its own mother is not its grandmother.
        "opposites": opposed * (tellings @ tellings.T > 0),
    }
