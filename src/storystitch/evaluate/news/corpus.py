"""The two corpora, read as articles with their gold layers."""

import csv
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import cast

from spacy.tokens import Doc

from storystitch.app.model_choice import time_linker
from storystitch.errors import InputError
from storystitch.ingest.aliases import Aliases
from storystitch.ingest.analysis import with_words
from storystitch.ingest.cat_xml import Document, Markable, read_document
from storystitch.ingest.news.article import ArticleModels, analyse_article
from storystitch.ingest.news.event_detection import EventDetector
from storystitch.model import EventClass, Fragment, Mention, MentionRef, Report, content_id

ESC_TRAINING = frozenset({5, 7, 8, 32, 33, 35})
ESC_TEST = frozenset({1, 3, 4, 12, 13, 14, 16, 18, 19, 20, 22, 23, 24, 30, 37, 41})
ESC = ESC_TRAINING | ESC_TEST
ECB = frozenset(range(1, 46)) - {15, 17}
ECB_TEST = frozenset(range(36, 46))

Pair = tuple[MentionRef, MentionRef]

_SENTENCES = "ECBplus_coreference_sentences.csv"


@dataclass(frozen=True, eq=False)
class Article:
    """An annotated article. Its name is a digest, as an ECB+ file name gives the subtopic away."""

    topic: int
    file: str
    gold: Document
    validated: frozenset[str] = frozenset()
    """The passages whose ECB+ annotation was checked."""

    def markables(self, kind: str) -> Iterator[tuple[MentionRef, Markable]]:
        for markable in self.gold.markables.values():
            if markable.span and markable.tag.removeprefix("NEG_").startswith(kind):
                yield markable.span, markable

    @cached_property
    def events(self) -> dict[MentionRef, EventClass]:
        return {
            span: cast(EventClass, markable.tag.rpartition("_")[2].lower())
            for span, markable in self.markables("ACTION")
        }

    @cached_property
    def chains(self) -> dict[MentionRef, str]:
        """The event that each mention refers to, by a name that holds across articles."""
        chains = {span: str(span) for span in self.events}
        for relation in self.gold.relations:
            if relation.tag.endswith("_DOC_COREF"):
                local = f"{self.file} {relation.attributes.get('r_id')}"
                name = relation.attributes.get("note") if "CROSS" in relation.tag else local
                for source in relation.sources:
                    if (span := self.gold.markables[source].span) in chains and span:
                        chains[span] = name or local
        return chains

    def links(self, tag: str) -> Iterator[tuple[Markable, Markable, Mapping[str, str]]]:
        """Yield the source, target and attributes of each whole link of one kind."""
        markables = self.gold.markables
        for link in self.gold.relations:
            ends = [markables[end] for end in link.sources + link.targets if end in markables]
            if link.tag == tag and len(ends) == 2:
                yield ends[0], ends[1], link.attributes

    @cached_property
    def parsed(self) -> tuple[Fragment, list[Doc]]:
        return with_words(self.gold.fragment, Aliases({}))

    def analysed(self, detector: EventDetector, *, only: Collection[str] | None = None) -> Fragment:
        """Run the product's analysis on the raw text, seeking events in all passages or `only`."""
        fragment, docs = self.parsed
        passages = (
            replace(p, marked=only is not None and p.id not in only) for p in fragment.passages
        )
        models = ArticleModels(detector, time_linker())
        return analyse_article(replace(fragment, passages=tuple(passages)), docs, models)

    def with_gold_mentions(
        self, *, only: Collection[str] | None = None, published: str | None = None
    ) -> Fragment:
        """Run the analysis on the gold mentions and their classes, so that no detector is used."""
        marked = self.marked(only=only, published=published)
        return analyse_article(marked, self.parsed[1], ArticleModels(None, time_linker()))

    def marked(
        self, *, only: Collection[str] | None = None, published: str | None = None
    ) -> Fragment:
        """Return the article as input that marks the gold mentions."""
        fragment, _ = self.parsed
        texts = {passage.id: passage.text for passage in fragment.passages}
        marked = defaultdict(list)
        for ref, event_class in self.events.items():
            if only is None or ref.passage in only:
                text = texts[ref.passage][ref.start : ref.end]
                report = Report(event_class=event_class)
                marked[ref.passage].append(Mention(ref.start, ref.end, text, report=report))
        passages = (
            replace(p, marked=True, mentions=tuple(marked[p.id])) for p in fragment.passages
        )
        return replace(fragment, passages=tuple(passages), date=published)


class Corpora:
    """Finds ESC and ECB+ in a folder that is one of them or holds both, and reads each once."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder. Name the one that holds the corpora.")
        self._folder = folder
        self._read: dict[Path, list[Article]] = {}

    def esc(self, topics: Collection[int]) -> list[Article]:
        root = self._root("plot-links", "the Event StoryLine Corpus")
        return [article for topic in sorted(topics) for article in self._topic(root, topic)]

    def ecb(self, topics: Collection[int]) -> list[Article]:
        root = self._root(_SENTENCES, "ECB+")
        return [article for topic in sorted(topics) for article in self._topic(root, topic)]

    def plot_links(self, article: Article) -> dict[Pair, str]:
        """Return an ESC article's links, extended through coreference, with their types."""
        root = self._root("plot-links", "the Event StoryLine Corpus")
        path = root / "plot-links" / str(article.topic) / f"{article.file}.xml"
        spans = {"_".join(map(str, m.tokens)): span for span, m in article.markables("ACTION")}
        try:
            lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
            rows = [line.split("\t") for line in lines if line.strip()]
            return {(spans[source], spans[target]): kind for source, target, kind in rows}
        except (KeyError, ValueError) as error:
            raise InputError(
                f"{path}: each line must hold two of the article's mentions and a type ({error})."
            ) from error

    def _root(self, sign: str, corpus: str) -> Path:
        folder = self._folder.resolve()
        for pattern, base in (
            ("", folder),
            ("*/", folder),
            ("*/*/", folder),
            ("*/", folder.parent),
        ):
            for found in sorted(base.glob(pattern + sign)):
                if (found.parent / "documents").is_dir():
                    return found.parent
        raise InputError(
            f"Cannot find {corpus} in or beside {self._folder}. It is a folder that holds "
            f"documents/TOPIC/*.xml and {sign}."
        )

    def _topic(self, root: Path, topic: int) -> list[Article]:
        folder = root / "documents" / str(topic)
        if folder not in self._read:
            paths = sorted(folder.glob("*.xml"))
            if not paths:
                raise InputError(f"{folder} has no .xml files. The whole corpus is needed.")
            validated = _validated(root / _SENTENCES)
            articles = (_article(path, topic, validated) for path in paths)
            self._read[folder] = sorted(articles, key=lambda one: one.gold.fragment.name)
        return self._read[folder]


def _validated(path: Path) -> dict[str, set[str]]:
    sentences = defaultdict(set)
    if path.exists():
        for topic, file, sentence in csv.reader(path.read_text(encoding="utf-8").splitlines()):
            sentences[f"{topic}_{file}"].add(sentence)
    return sentences


def _article(path: Path, topic: int, validated: Mapping[str, set[str]]) -> Article:
    file = path.name.partition(".")[0]
    document = read_document(path, name=content_id(file))
    return Article(topic, file, document, frozenset(validated.get(file, ())))
