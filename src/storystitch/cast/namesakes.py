"""A witness's "I" is the person whom the others call by that witness's name, and nobody else."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from storystitch.cast.designations import Use
from storystitch.lang import en
from storystitch.support.vectors import Indices, components


def joined_by_name(uses: Mapping[str, Sequence[Use]]) -> Indices:
    """Return each designation's group: a witness with their names, and all others alone."""
    own = list(uses.values())
    witnesses = {n: some[0] for n, some in enumerate(own) if some[0].witness}
    couples = []
    for row, some in enumerate(own):
        bearers = [n for n, witness in witnesses.items() if _bears(witness, some)]
        if len(bearers) == 1:
            couples.append((bearers[0], row))
    sexes = {
        witness: {own[row][0].sex for n, row in couples if n == witness} for witness in witnesses
    }
    # With a Mr. and a Mrs. of the name, either may be the witness.
    clear = [couple for couple in couples if len(sexes[couple[0]] - {None}) < 2]
    return components(len(own), *np.array(clear, np.intp).reshape(-1, 2).T)


def _bears(witness: Use, uses: Sequence[Use]) -> bool:
    """Whomever a witness speaks of by name is someone else, such as a wife or a father."""
    named, words = uses[0], re.findall(r"\w+", (witness.witness or "").lower())
    sex = next((en.SEX[word] for word in words if word in en.TITLES and word in en.SEX), None)
    return (
        named.term.part == "name"
        and named.head in set(words) - en.TITLES
        and len({sex, named.sex} - {None}) < 2
        and not any(use.at.fragment == witness.at.fragment and not use.term.quoted for use in uses)
    )
