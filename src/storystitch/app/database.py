"""The store of stories, with a method for each command."""

import builtins
import logging
import os
import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from storystitch.app import correction_lists, kept_options, restoring
from storystitch.app.migration import migrate
from storystitch.app.public_comparison import Comparison
from storystitch.app.public_timeline import Timeline, public
from storystitch.app.restitching import kept_timeline, read_sources, restitch
from storystitch.cypher import (
    checks,
    dumps,
    fragment_changes,
    guarded_merges,
    removals,
    story_node,
    timeline_nodes,
    user_queries,
)
from storystitch.cypher.connection import Connection
from storystitch.cypher.store import Store
from storystitch.cypher.transaction import Transaction
from storystitch.errors import InputError, SetupError
from storystitch.learned import memory
from storystitch.model import (
    Correction,
    Fragment,
    Kind,
    MentionRef,
    Method,
    Options,
    Scaling,
    TimelineData,
    Variant,
)
from storystitch.support.display import count

if TYPE_CHECKING:
    from storystitch.app.explanation import Explanation

log = logging.getLogger(__name__)


class _Overtaken(Exception):
    """Another writer has changed the story."""


class Database:
    """Stories in Neo4j. Each change is one transaction, and threads may share this object."""

    def __init__(self, connection: Connection, *, owns_driver: bool) -> None:
        self._store = Store(connection)
        self._owns_driver = owns_driver

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The server keeps running."""
        if self._owns_driver:
            self._store.connection.driver.close()

    def ingest(
        self,
        story: str,
        fragments: Iterable[Fragment],
        *,
        kind: Kind | None = None,
        aliases: Mapping[str, str] | None = None,
    ) -> fragment_changes.Ingested:
        """Add fragments to a story, replacing any of the same name that differ.

        `kind` is by default the story's own, and narrative for a new story. `aliases` add to
        those that the story keeps.
        """
        from storystitch.app import aliasing

        story_node.require_name(story)
        return aliasing.ingest(self._store, story, fragments, kind, aliases or {})

    def aliases(self, story: str) -> story_node.KeptAliases:
        """Return the aliases of each of the story's `tellings`, and those that a `new` one gets."""
        from storystitch.app import aliasing

        return self._store.locked(story, aliasing.known)

    def alias(
        self, story: str, aliases: Mapping[str, str | None], *, fragment: str | None = None
    ) -> fragment_changes.Ingested:
        """Read the whole story, or one fragment, again with these aliases. None drops one."""
        from storystitch.app import aliasing

        return aliasing.change(self._store, story, aliases, fragment)

    def stitch(
        self,
        story: str,
        *,
        method: Method = "default",
        threshold: float | None = None,
        detail: float = 1.0,
        lead: str | None = None,
        encoder: str | None = None,
        variant: Variant = "concat",
        scaling: Scaling = "centred",
        entailment: bool = True,
        keep_options: bool | Collection[str] = False,
    ) -> Timeline:
        """Replace the story's timeline. The options are those of `storystitch.stitch`.

        With `keep_options`, those left at their defaults, or else those that it names, are as in
        the last stitch.
        """
        options = Options(method, threshold, detail, lead, encoder, variant, scaling, entailment)
        choose = partial(kept_options.choose, options, keep_options)
        return restitch(self._store, story, choose=choose)

    def timeline(self, story: str) -> Timeline:
        """Read the timeline back along the story path."""
        migrate(self._store, story)
        with memory.remembering():
            return self._store.locked(story, _timeline)

    def explain(self, story: str, a: str, b: str) -> "Explanation":
        """Say why two passages or mentions were or were not merged."""
        from storystitch.app.explanation import explain

        def read(tx: Transaction, header: story_node.Header) -> tuple[object, TimelineData]:
            return header.edition, kept_timeline(*read_sources(tx, header)) or _timeline(tx, header)

        def path_between(*sides: Sequence[MentionRef]) -> builtins.list[tuple[MentionRef, ...]]:
            def search(tx: Transaction, now: story_node.Header) -> Any:
                if now.edition != edition:
                    raise _Overtaken
                return guarded_merges.path_between(tx, *sides)

            return builtins.list(self._store.locked(story, search))

        while True:  # Goes round again only if the timeline changes while it is being explained.
            with memory.remembering(), suppress(_Overtaken):
                edition, timeline = self._store.locked(story, read)
                return explain(timeline, a, b, path_between)

    def compare(
        self,
        story: str,
        reference: str,
        *,
        threshold: float | None = None,
        encoder: str | None = None,
    ) -> Comparison:
        """Judge the story's other fragments against the one named, with its corrections."""
        from storystitch.app.judging import judge

        options = Options(threshold=threshold, encoder=encoder)
        header, fragments = self._store.locked(story, read_sources)
        fragment_changes.require_fragment(story, header, reference)
        others = {fragment.name: fragment for fragment in fragments}
        return judge(others.pop(reference), list(others.values()), header.corrections, options)

    def link(self, story: str, a: str, b: str) -> Timeline:
        """Rule that `a` and `b` tell the same thing."""
        return self.correct(story, [Correction("link", a, b)])

    def parallel(self, story: str, a: str, b: str) -> Timeline:
        """Rule that the passages `a` and `b` tell the same moment, and move neither."""
        return self.correct(story, [Correction("parallel", a, b)])

    def unlink(self, story: str, a: str, b: str) -> Timeline:
        """Rule that `a` and `b` do not tell the same thing."""
        return self.correct(story, [Correction("unlink", a, b)])

    def before(self, story: str, a: str, b: str) -> Timeline:
        """Rule that `a` happens before `b`."""
        return self.correct(story, [Correction("before", a, b)])

    def date(self, story: str, a: str, when: str) -> Timeline:
        """Rule that `a` happened at `when`: a day, a clock time or both."""
        return self.correct(story, [Correction("date", a, title=" ".join(when.split()))])

    def move(
        self, story: str, a: str, *, before: str | None = None, after: str | None = None
    ) -> Timeline:
        """Rule that `a` is told out of order, and happened just before or after another passage."""
        if (before is None) == (after is None):
            raise InputError("Say where it goes with either before or after.")
        side = "before" if after is None else "after"
        return self.correct(story, [Correction("move", a, before or after or "", side)])

    def exclude(self, story: str, a: str) -> Timeline:
        """Keep `a` off the timeline."""
        return self.correct(story, [Correction("exclude", a)])

    def rename(self, story: str, a: str, title: str) -> Timeline:
        """Give a title to the episode that holds `a`."""
        return self.correct(story, [Correction("rename", a, title=" ".join(title.split()))])

    def split(self, story: str, a: str) -> Timeline:
        """Start a new episode at `a`."""
        return self.correct(story, [Correction("split", a)])

    def join(self, story: str, a: str, b: str) -> Timeline:
        """Make one episode of those from `a` to `b`."""
        return self.correct(story, [Correction("join", a, b)])

    def unite(self, story: str, a: str, b: str) -> Timeline:
        """Rule that `a` and `b` are one character."""
        return self.correct(story, [Correction("unite", a, b)])

    def part(self, story: str, a: str, b: str) -> Timeline:
        """Rule that `b` is another character than `a`."""
        return self.correct(story, [Correction("part", a, b)])

    def name(self, story: str, a: str, title: str) -> Timeline:
        """Give a name to the character `a`."""
        return self.correct(story, [Correction("name", a, title=" ".join(title.split()))])

    def confirm(self, story: str, a: str, b: str) -> Timeline:
        """Rule that the words `a` and `b` disagree."""
        return self.correct(story, [Correction("confirm", a, b)])

    def dismiss(self, story: str, a: str, b: str) -> Timeline:
        """Rule that the words `a` and `b`, which are listed as a difference, do not disagree."""
        return self.correct(story, [Correction("dismiss", a, b)])

    def correct(
        self,
        story: str,
        corrections: str | os.PathLike[str] | Iterable[Correction],
        *,
        replace: bool = False,
    ) -> Timeline:
        """Record corrections, or those of a CSV file, and stitch again with the last options.

        With `replace` they become the whole list, which `restore` takes back. If one cannot hold,
        CorrectionError says why and none is recorded.
        """
        from storystitch.cast.naming import with_names_pinned
        from storystitch.corrections import as_corrections

        new = with_names_pinned(as_corrections(corrections), lambda _: self.timeline(story))
        amend = partial(correction_lists.add, new, not replace)
        return restitch(self._store, story, amend=amend, replacing=replace)

    def undo(self, story: str, id: str | None = None) -> Timeline:
        """Drop a correction, by default the newest, and stitch again."""
        return restitch(self._store, story, amend=partial(correction_lists.undo, id))

    def corrections(self, story: str) -> list[correction_lists.Standing]:
        """Return the story's corrections, oldest first."""
        return self._store.locked(story, correction_lists.standings)

    def remove(self, story: str, fragment: str | None = None, *, purge: bool = False) -> None:
        """Remove one fragment, or else the whole story with its corrections.

        `restore` takes that back, unless you `purge`. That also deletes what was removed before,
        and the vectors and stages that were kept on disk.
        """
        if purge:
            restoring.purge(self._store, story, fragment)
        elif fragment is None:
            self._store.locked(story, restoring.remove_story)
        else:
            self._store.locked(story, partial(restoring.remove_fragment, fragment=fragment))

    def restore(
        self, story: str, *, name: str | None = None, replace: bool = False
    ) -> restoring.Restored:
        """Take back the newest removal, replacing import or replacing load of a story.

        Where another story has taken its place, give it another `name`, or `replace` that one.
        """
        done = self._store.transact(story, lambda tx: restoring.restore(tx, name, replace))
        if done.stale:
            try:
                restitch(self._store, done.story)
            except (InputError, SetupError) as error:  # Restoring itself needs no model.
                log.warning("%s is restored, but not stitched. %s", done.story, error)
        return done

    def removals(self) -> builtins.list[removals.Summary]:
        """Return what can be restored: by story, the newest first."""
        return self._store.transact("", removals.summaries)

    def check(self, story: str) -> list[checks.Violation]:
        """Return the ways in which the story's graph is unsound: none, if all is well."""
        return self._store.locked(story, checks.violations)

    def query(
        self, cypher: str, params: Mapping[str, Any] | None = None, *, timeout: float = 30
    ) -> list[dict[str, Any]]:
        """Run Cypher that only reads, or a query from the cookbook by its name."""
        if isinstance(story := (params or {}).get("story"), str):
            migrate(self._store, story)
        return user_queries.run(self._store.connection, cypher, params or {}, timeout)

    def dump(self, story: str, path: str | os.PathLike[str]) -> None:
        """Write the whole story, with its corrections, to a file for `load`."""
        dumps.write(self._store.locked(story, dumps.take), Path(path))

    def load(
        self, path: str | os.PathLike[str], *, story: str | None = None, replace: bool = False
    ) -> str:
        """Store a dumped story, under its own name unless given another, and return that name."""
        from storystitch.ingest.validation import check_story

        dump = dumps.read(Path(path))
        check_story(dump.fragments)
        name = dump.story if story is None else story
        story_node.require_name(name)
        if old := self._store.transact(name, lambda tx: restoring.load(tx, dump, replace)):
            log.warning(
                "Replaced %s, which had %s. `storystitch restore %s` takes that back.",
                name,
                count(len(old.corrections), "correction"),
                shlex.quote(name),
            )
        try:
            migrate(self._store, name)
        except SetupError as error:  # Loading itself needs no model.
            log.warning("%s is loaded, but has no characters or differences yet. %s", name, error)
        return name

    def about(self, story: str) -> story_node.Summary:
        """Return the summary of one story."""
        return self._store.locked(
            story, lambda tx, _: next(one for one in story_node.summaries(tx) if one.name == story)
        )

    def list(self) -> builtins.list[story_node.Summary]:
        """Return a summary of each story, by name."""
        return self._store.transact("", story_node.summaries)


def _timeline(tx: Transaction, header: story_node.Header) -> Timeline:
    timeline = timeline_nodes.read(tx, header)
    advice = f"Run: storystitch stitch {shlex.quote(tx.story)}" + " --keep-options" * header.stale
    if timeline is None:
        state = "is stale: a fragment has changed" if header.stale else "has not been stitched"
        raise InputError(f"Story {tx.story!r} {state}. {advice}")
    if header.stale:
        added = ", ".join(sorted(set(header.digests).difference(header.stitched)))
        log.warning("This timeline is stale: it was made before %s came. %s", added, advice)
    return public(timeline)
