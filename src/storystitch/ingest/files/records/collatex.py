"""CollateX's input: witnesses, each with its content or its tokens."""

from typing import Any

import msgspec

from storystitch.errors import InputError
from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.prose import add_prose
from storystitch.ingest.files.running_text.detokenising import detokenise
from storystitch.ingest.files.running_text.line_layout import plain_lines, tidy
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.model import Fragment
from storystitch.support import limits


class _Token(msgspec.Struct):
    t: str


class _Witness(msgspec.Struct):
    id: str | int
    content: str = ""
    tokens: list[_Token] = []


def witness_fragments(source: Source, listed: Any) -> list[Fragment]:
    try:
        witnesses = msgspec.convert(listed, list[_Witness])
    except msgspec.ValidationError as error:
        raise InputError(
            f"{source}: each CollateX witness needs an id, and content or tokens. {error}."
        ) from error
    if not witnesses:
        raise NoText(f"{source} is empty: it lists no witnesses.")
    limits.FRAGMENTS.check(len(witnesses), source)
    fragments = {}
    for witness in witnesses:
        name, lines = tidy(str(witness.id)), plain_lines(witness.content or _joined(witness.tokens))
        if not name or name in fragments:
            raise InputError(f"{source}: the witness id {name!r} is empty or used twice.")
        if not lines:
            raise InputError(f"{source}: witness {name!r} is empty. Give it content, or remove it.")
        draft = Draft(source, name)
        add_prose(draft, lines)
        fragments[name] = draft.fragment()
    return list(fragments.values())


def _joined(tokens: list[_Token]) -> str:
    """Tokens may keep the space that followed them, or leave spacing to the reader."""
    texts = [token.t for token in tokens]
    return "".join(texts) if any(t != t.strip() for t in texts) else detokenise(texts)[0]
