"""Languages by their ISO 639 codes: the two-letter one, where there is such."""

import re

from iso639 import Lang, is_language
from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue

from storystitch.errors import InputError
from storystitch.model.fragments import ENGLISH


def language_code(typed: str) -> str | None:
    """Read a code, a tag or an English name.

    >>> [language_code(typed) for typed in ("DE-at", "ger", "german", "grc", "iw", "mul", "?")]
    ['de', 'de', 'de', 'grc', 'he', None, None]
    """
    for spelling in re.split("[-_]", typed.strip())[0].lower(), typed.strip().title():
        try:
            found = Lang(spelling)
        except DeprecatedLanguageValue as old:
            return language_code(old.change_to) if old.change_to else old.id
        except InvalidLanguageValue:
            continue
        return None if found.scope() == "Special" else found.pt1 or found.pt3 or found.pt5
    return None


def required_code(typed: str, where: str) -> str:
    if code := language_code(typed):
        return code
    raise InputError(f"{where}: {typed!r} is not a language. Give a code such as de, zh or grc.")


def language_name(code: str | None) -> str:
    """
    >>> language_name("de"), language_name("grc")
    ('German', 'Ancient Greek')
    """
    code = code or ENGLISH
    return Lang(code).name.partition(" (")[0] if is_language(code) else code
