"""Writing what a format shows by style, in the plain lines that `document_fragment` takes."""

import re

from storystitch.ingest.files.running_text.line_layout import is_closed
from storystitch.lang import books, en

_RAISED = str.maketrans(
    "0123456789abcdefghijklmnoprstuvwxyz+-−()[]", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ⁺⁻⁻⁽⁾⁽⁾"
)
_NUMBER = r"[0-9]{1,4}[a-z]?"
_SHORT = re.compile(
    rf"(?P<mark>[\[(]?(?:[+−-]?{_NUMBER}(?:(?:[,–-] ?| ){_NUMBER})*|[a-pr-z]{{1,2}})[\])]?)[.,]?"
)
_DEEPEST_HEADING = 6
_SHORT_SENTENCE, _LONG_TITLE = 6, 14
"""In words."""


def raised(text: str) -> str:
    """Write a superscript so that it cannot fuse with the word before it.

    >>> [raised(text) for text in ("12 ", "nd", "[3]", "iv", "†", "very old")]
    ['¹² ', 'ⁿᵈ', '⁽³⁾', '⁽ⁱᵛ⁾', '†', ' very old ']
    """
    core = text.strip()
    if re.fullmatch("[ivx]{2,6}", core):
        return text.replace(core, f"({core})".translate(_RAISED))
    if found := _SHORT.fullmatch(core.lower()):
        return text.replace(core, found["mark"].translate(_RAISED))
    return f" {core} " if re.search(r"[^\W⁰¹²³⁴-⁹]", core) else text


def heading(text: str, level: int) -> str:
    return f"{'#' * min(level, _DEEPEST_HEADING)} {' '.join(text.split())}"


def list_item(text: str) -> str:
    """Put a bullet before an item that could pass for a title, or for the rest of a sentence."""
    text = text.strip()
    is_labelled = re.match(r"\d|[^:]{,30}:\s", text)
    is_plain = not text or (not text[0].islower() and (is_closed(text) or is_labelled))
    return text if is_plain else f"• {text}"


def reads_as_sentence(text: str) -> bool:
    """Tell a lead sentence, which is often set like a heading, from a title.

    >>> [reads_as_sentence(t) for t in ("The mill burned to the ground.", "The Mill on the Weir.")]
    [True, False]
    """
    words = text.split()
    major = [word for word in words if not en.MINOR_WORD.fullmatch(word)]
    if 2 * sum(word.istitle() or word.isupper() for word in major) > len(major):
        return False
    if not words or books.is_division_heading(" ".join(words[:2]).rstrip(":")):
        return False
    ends = is_closed(text.strip()) and "?" not in text[-3:]
    return text.endswith("。") or len(words) >= (_SHORT_SENTENCE if ends else _LONG_TITLE)
