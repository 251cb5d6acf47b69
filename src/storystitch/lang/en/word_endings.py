"""Endings that a search looks past, so that "denial" finds "deny" and "denied"."""

# Each pattern is replaced in turn. The page's script runs them, so they must suit JavaScript too.
WORD_ENDINGS = (
    (r"(?<=\w{2}[^su])s$", ""),
    (r"(?<=\w{3})(?:ation|ment|ness|ing|ion|ure|al|ed|ly)$", ""),
    (r"(?<=\w{3})e$", ""),
    (r"(?<=\w{2})y$", "i"),
    (r"(?<=\w{2}([bdglmnprt]))\1$", ""),
)
