import pytest
from hypothesis import given
from hypothesis import strategies as st
from scorch import scores

from storystitch.evaluate.news import chain_measures
from storystitch.model import MentionRef


def chains(labels):
    return [{item for item, own in labels.items() if own == one} for one in set(labels.values())]


# The two sides need not hold the same mentions, as when singletons are left out.
partitions = st.dictionaries(st.integers(0, 14), st.integers(0, 4), min_size=6).map(chains)


@given(partitions, partitions)
def test_coreference_measures_agree_with_scorch(key, response):
    ours = chain_measures.coreference(key, response)
    for name in ("muc", "b_cubed", "ceaf_e"):
        recall, precision, f1 = getattr(scores, name)(key, response)
        assert ours[name] == pytest.approx({"precision": precision, "recall": recall, "f1": f1})
    assert ours["conll"]["f1"] == pytest.approx(scores.conll2012(key, response))


def test_one_long_span_matches_only_once():
    wanted = MentionRef("a", "1", 0, 20)
    found = [MentionRef("a", "1", 0, 5), MentionRef("a", "1", 6, 9), MentionRef("a", "2", 0, 5)]
    assert chain_measures.overlapping(found, [wanted]) == {found[0]: wanted}
