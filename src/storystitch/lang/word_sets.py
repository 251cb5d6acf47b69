"""Short ways to write lists of words."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def word_map(text: str) -> dict[str, str]:
    """Read pairs such as `hath:has`."""
    return dict(pair.split(":") for pair in text.split())
