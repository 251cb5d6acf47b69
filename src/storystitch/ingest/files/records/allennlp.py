"""The output of AllenNLP's semantic role labeller and coreference resolver."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import msgspec

from storystitch.errors import InputError
from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.records.coreference_clusters import add_document, with_referents
from storystitch.ingest.files.records.json_values import Placed
from storystitch.ingest.files.running_text.detokenising import detokenise
from storystitch.ingest.files.source_files import Source
from storystitch.lang import en
from storystitch.model import Fragment, Mention, Role

_LABELS = {
    "ARG0": "agent",
    "ARG1": "patient",
    "ARG4": "place",
    "ARGM-DIR": "place",
    "ARGM-GOL": "recipient",
    "ARGM-LOC": "place",
    "ARGM-TMP": "time",
}
_NOT_ROLES = ("V", "C-V", "R-", "ARGM-NEG", "ARGM-MOD", "ARGM-DIS")

Shape = TypeVar("Shape")


class _Frame(msgspec.Struct):
    tags: list[str]


class _Sentence(msgspec.Struct):
    words: list[str]
    verbs: list[_Frame]


class _Document(msgspec.Struct):
    document: list[str]
    clusters: list[list[tuple[int, int]]]


def is_prediction(value: object) -> bool:
    return isinstance(value, dict) and (_has_roles(value) or _has_clusters(value))


def _has_roles(value: object) -> bool:
    return isinstance(value, dict) and "words" in value and "verbs" in value


def _has_clusters(value: object) -> bool:
    return isinstance(value, dict) and "document" in value and "clusters" in value


def predicted_fragment(source: Source, predictions: Sequence[Placed]) -> Fragment:
    """Return one telling, from its sentences' roles, its coreference clusters, or both."""
    labelled, resolved = Draft(source, source.name), Draft(source, source.name)
    for place, value in predictions:
        where = f"{source}, {place}"
        if _has_clusters(value):
            document = _shaped(value, _Document, where)
            add_document(resolved, place, document.document, document.clusters)
        if _has_roles(value) or not _has_clusters(value):
            sentence = _shaped(value, _Sentence, where)
            text, spans = detokenise(sentence.words)
            if text.strip():
                labelled.add(text, place, mentions=_mentions(sentence, text, spans, where))
    if not (labelled.passages and resolved.passages):
        return (labelled if labelled.passages else resolved).fragment()
    if fragment := with_referents(labelled.fragment(), resolved.fragment()):
        return fragment
    raise InputError(f"{source}: its roles and its coreference are not of the same words.")


def _shaped(value: object, shape: type[Shape], where: str) -> Shape:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: this is not AllenNLP's output. {error}.") from error


def _mentions(
    sentence: _Sentence, text: str, spans: Sequence[tuple[int, int]], where: str
) -> tuple[Mention, ...]:
    mentions = {}
    for frame in sentence.verbs:
        if len(frame.tags) != len(spans):
            raise InputError(f"{where}: a verb has {len(frame.tags)} tags for {len(spans)} words.")
        arguments = [a for a in _arguments(frame.tags, spans, text) if a.text.strip()]
        verb = next((argument for argument in arguments if argument.label == "V"), None)
        if verb is None:
            continue
        roles = tuple(
            replace(argument, label=_label(argument, verb, arguments))
            for argument in arguments
            if not argument.label.startswith(_NOT_ROLES)
        )
        if roles or not en.BARE_AUXILIARY.fullmatch(verb.text):
            negated = any(argument.label == "ARGM-NEG" for argument in arguments)
            mentions[verb.start] = Mention(
                verb.start, verb.end, verb.text, roles=roles, negated=negated
            )
    return tuple(mentions[start] for start in sorted(mentions))


def _arguments(tags: Sequence[str], spans: Sequence[tuple[int, int]], text: str) -> Iterator[Role]:
    """Yield each run of BIO tags, under its PropBank label."""
    first = 0
    for n, tag in enumerate(tags):
        label = tag[2:]
        if tags[n + 1 : n + 2] != [f"I-{label}"]:
            start, end = spans[first][0], spans[n][1]
            if label:
                yield Role(label, start, end, text[start:end])
            first = n + 1


def _label(argument: Role, verb: Role, arguments: Sequence[Role]) -> str:
    """ARG2 varies by verb. It is a recipient in "gave it to her" and in "gave her it"."""
    if argument.label == "ARG2":
        before_patient = any(a.label == "ARG1" and a.start > argument.start for a in arguments)
        follows_verb = argument.start == verb.end + 1
        if argument.text.lower().startswith(("to ", "unto ")) or (follows_verb and before_patient):
            return "recipient"
    return _LABELS.get(argument.label, "other")
