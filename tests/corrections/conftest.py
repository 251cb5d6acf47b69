import re

import pytest

from storystitch.model import Fragment, Mention, Passage


@pytest.fixture(scope="session")
def telling():
    """Build a fragment from texts by id, or from a list of texts. Each word in -ed is a mention."""

    def telling(name, texts):
        if isinstance(texts, list):
            texts = {f"{name}:{n}": text for n, text in enumerate(texts, start=1)}
        passages = (
            Passage(
                id, text, tuple(Mention(*m.span(), m[0]) for m in re.finditer(r"\w+ed\b", text))
            )
            for id, text in texts.items()
        )
        return Fragment(name, tuple(passages))

    return telling


@pytest.fixture
def story(telling):
    return [
        telling("Mark", {"Mark 1:1": "He rowed and prayed.", "Mark 1:2": "It rained.", "9": "Oh."}),
        telling("Luke", {"7:1": "They rowed.", "7:2": "They waited and waited.", "9": "Ah."}),
    ]
