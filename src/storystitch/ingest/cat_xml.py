"""CAT-XML, the format of the Event StoryLine Corpus and of ECB+."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from storystitch.errors import InputError
from storystitch.ingest.files.safe_xml import parse_xml
from storystitch.ingest.files.source_files import load
from storystitch.lang import en
from storystitch.model import Fragment, MentionRef, Passage

_ID = re.compile(r"[0-9]{1,12}")
_OPENING = re.compile(r"[$£€#(\[“‘]|``")


@dataclass(frozen=True, slots=True)
class Markable:
    """An annotated span. `span` is None for one that takes up no text, such as an implied time."""

    tag: str
    span: MentionRef | None
    tokens: tuple[int, ...]
    attributes: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Relation:
    """An annotated link. Its ends are keys of the document's `markables`."""

    tag: str
    sources: tuple[str, ...]
    targets: tuple[str, ...]
    attributes: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Document:
    """An article with its gold layers. Passage ids are the corpus's sentence numbers."""

    fragment: Fragment
    markables: Mapping[str, Markable]
    relations: tuple[Relation, ...]


class _Token(NamedTuple):
    id: int
    sentence: str
    text: str


def read_fragment(path: Path) -> Fragment:
    """Return the text of a CAT-XML file, without its annotation."""
    return read_document(path).fragment


def read_document(path: Path, *, name: str | None = None) -> Document:
    """Return the text of a CAT-XML file with every markable and relation."""
    root = _root(path)
    passages = tuple(
        _passage(sentence, list(tokens))
        for sentence, tokens in groupby(_tokens(root, path), key=lambda token: token.sentence)
    )
    if len({passage.id for passage in passages}) < len(passages):
        raise InputError(f"{path}: a sentence's tokens are not together. Put them in text order.")
    name = name or re.sub(r"(\.xml)+$", "", path.name, flags=re.IGNORECASE)
    spans = {
        token: MentionRef(name, passage.id, start, end)
        for passage in passages
        for token, start, end in passage.tokens
    }
    markables = {
        element.get("m_id", ""): _markable(element, spans, path)
        for element in root.iterfind("Markables/*")
    }
    relations = tuple(
        Relation(element.tag, _ends(element, "source"), _ends(element, "target"), element.attrib)
        for element in root.iterfind("Relations/*")
    )
    return Document(Fragment(name, passages), markables, relations)


def _root(path: Path) -> Element:
    root = parse_xml(load(path).content, path)
    if root.find("token") is None:
        raise InputError(
            f"{path} has no <token> elements. The kinds of XML that can be read are TEI, OSIS, "
            "USX and CAT-XML. Convert it to one of those."
        )
    return root


def _tokens(root: Element, path: Path) -> Iterator[_Token]:
    seen = set()
    for position, element in enumerate(root.iterfind("token"), 1):
        number, sentence = element.get("t_id", ""), element.get("sentence")
        if not _ID.fullmatch(number) or not sentence:
            raise InputError(f"{path}: token {position} needs a numeric t_id and a sentence.")
        if int(number) in seen:
            raise InputError(f"{path}: the t_id {number} is used twice. Give each token its own.")
        seen.add(int(number))
        yield _Token(int(number), sentence, (element.text or "").strip())


def _markable(element: Element, spans: Mapping[int, MentionRef], path: Path) -> Markable:
    anchors = [anchor.get("t_id", "") for anchor in element.iterfind("token_anchor")]
    if unknown := [one for one in anchors if not _ID.fullmatch(one) or int(one) not in spans]:
        raise InputError(f"{path}: a {element.tag} names token {unknown[0]!r}, which is not there.")
    tokens = tuple(sorted(map(int, anchors)))
    if not tokens:
        return Markable(element.tag, None, (), element.attrib)
    first = spans[tokens[0]]
    end = max(spans[token].end for token in tokens if spans[token].passage == first.passage)
    return Markable(element.tag, first._replace(end=end), tokens, element.attrib)


def _ends(relation: Element, side: str) -> tuple[str, ...]:
    return tuple(end.get("m_id", "") for end in relation.iterfind(side))


def _passage(sentence: str, tokens: Sequence[_Token]) -> Passage:
    """Write the tokens out as a person would, since a parser misreads "6 . 1 - magnitude"."""
    words = [token.text for token in tokens]
    address = words[0] in ("http", "https") and words[1:2] == [":"]
    text, spans = "", []
    for index, token in enumerate(tokens):
        if index and not address and not _joins_previous(words, index, text):
            text += " "
        spans.append((token.id, len(text), len(text) + len(token.text)))
        text += token.text
    return Passage(sentence, text, tokens=tuple(spans))


def _joins_previous(words: Sequence[str], index: int, written: str) -> bool:
    before, previous = words[index - 2] if index > 1 else "", words[index - 1]
    word = words[index]
    if en.CLOSING_TOKEN.fullmatch(word) or _OPENING.fullmatch(previous) or word == "”":
        return True
    if word == '"':
        return written.count('"') % 2 == 1 or index == len(words) - 1
    if previous == '"':
        return written.count('"') % 2 == 1
    if word in ("-", "/") or previous in ("-", "/"):
        return _is_hyphen(words, index if word in ("-", "/") else index - 1)
    if previous == "’":
        return word in en.CLITICS
    if before[-1:].isdigit() and word[:1].isdigit():
        return previous in (".", ":") or (previous == "," and bool(re.match(r"\d{3}\b", word)))
    return previous == "." and len(before) == len(word) == 1 and (before + word).isalpha()


def _is_hyphen(words: Sequence[str], index: int) -> bool:
    if not 0 < index < len(words) - 1:
        return False
    return words[index - 1][-1:].isalnum() and not en.AFTER_A_DASH.fullmatch(words[index + 1])
