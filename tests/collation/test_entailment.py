import pytest

from storystitch.errors import SetupError
from storystitch.learned.entailment import CrossEncoder

CONTRADICTS = "The door was open.", "The door was shut."
ENTAILS = "A spaniel ran past the gate.", "A dog ran."


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    monkeypatch.setattr("storystitch.learned.kept.cache_dir", lambda: tmp_path)
    return CrossEncoder


def test_it_tells_contradiction_from_entailment(fresh):
    assert (fresh().verdicts([CONTRADICTS, ENTAILS]) > 0.8).tolist() == [
        [True, False],
        [False, True],
    ]


def test_a_verdict_does_not_depend_on_what_is_asked_beside_it(fresh):
    assert (fresh().judge([CONTRADICTS])[0] == fresh().judge([ENTAILS, CONTRADICTS])[1]).all()


def test_a_kept_verdict_needs_no_model_and_a_new_one_names_the_way_out(fresh, monkeypatch):
    first = fresh().verdicts([CONTRADICTS])

    def unreachable(*_):
        raise SetupError("Cannot download it.")

    monkeypatch.setattr(CrossEncoder, "judge", unreachable)
    assert (fresh().verdicts([CONTRADICTS]) == first).all()
    with pytest.raises(SetupError, match=r"Cannot download it\. --no-entailment"):
        fresh().verdicts([ENTAILS])
