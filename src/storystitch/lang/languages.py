"""What is known of each language but English: the fields of the files in `data/`."""

from functools import cache
from importlib.resources import files

import msgspec

from storystitch.model import Mode

_UNIVERSAL_ROLES = {
    **dict.fromkeys(("nsubj", "obl:agent"), "agent"),
    **dict.fromkeys(("obj", "nsubj:pass"), "patient"),
    **dict.fromkeys(("obl", "obl:arg", "obl:mod"), "other"),
    "iobj": "recipient",
}


class Grammar(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A spaCy model, and how to read events from its parse. Labels are by default UD's."""

    model: str
    sha256: str
    """That of the model's package on conda-forge."""
    negations: frozenset[str]
    reporting_verbs: frozenset[str]
    helping_verbs: frozenset[str]
    """Verbs that name no event, where the tagger does not call them auxiliaries."""
    modes: dict[str, Mode]
    """What each helping verb makes of the verb that it helps."""
    roles: dict[str, str] = msgspec.field(default_factory=_UNIVERSAL_ROLES.copy)
    subjects: frozenset[str] = frozenset(("nsubj", "nsubj:pass"))
    helped: frozenset[str] = frozenset(("xcomp",))
    """The labels of a verb that hangs on its helping verb."""
    coordinated: frozenset[str] = frozenset(("conj",))
    passive_verbs: frozenset[str] = frozenset()
    """Those that make a passive of a participle, where the labels do not show it."""


class Book(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What is printed around a story, in lower case. It is looked for in texts of any language."""

    chapter: tuple[str, ...] = ()
    part: tuple[str, ...] = ()
    """What ranks above a chapter."""
    numerals: str = ""
    """The letters that count chapters: 1 to 9, 10 to 90, and 100."""
    the_end: tuple[str, ...] = ()
    contents: tuple[str, ...] = ()
    picture: tuple[str, ...] = ()
    note: tuple[str, ...] = ()
    """These two open a bracket, as in "[Abbildung: Das Wehr]"."""
    notes: tuple[str, ...] = ()
    """The heading above footnotes."""
    transcribers_note: tuple[str, ...] = ()


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    abbreviations: frozenset[str] = frozenset()
    """In lower case: those after which a capital or a digit starts no sentence."""
    before_an_ordinal: frozenset[str] = frozenset()
    """Words after which a number with a full stop is an ordinal: "im 19. Jahrhundert"."""
    joins: frozenset[str] = frozenset()
    """Words before which a hyphen may hang: "Haus- und Hoftür"."""
    halves: frozenset[str] = frozenset()
    """Words after which a number is not itself: "halb fünf" is half past four."""
    stops: str = ""
    """Its own marks that end a sentence."""
    lower_case_after: str = ""
    """The marks after which its editors may start a sentence in lower case."""
    after_speech: tuple[str, ...] = ()
    """What carries a sentence on past a quotation, where no lower case shows it."""
    book: Book = Book()
    grammar: Grammar | None = None


def described_languages() -> list[str]:
    """Return the codes of those that have a file."""
    data = files(__package__).joinpath("data").iterdir()
    return sorted(one.name.removesuffix(".toml") for one in data if one.name.endswith(".toml"))


@cache
def language(code: str) -> Language:
    """A language with no file of its own is read by the rules that hold for its script."""
    data = files(__package__).joinpath(f"data/{code}.toml")
    return msgspec.toml.decode(data.read_bytes(), type=Language) if data.is_file() else Language()
