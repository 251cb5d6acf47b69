"""`storystitch.batch`: a folder of stories to a folder of results, or into Neo4j."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

from storystitch import export
from storystitch.app.batch import story_folders
from storystitch.app.batch.dask_workers import dask_workers
from storystitch.app.batch.dispatching import BatchReport, Dispatch
from storystitch.app.batch.into_files import RECEIPTS, IntoFiles, format_and_suffix
from storystitch.app.batch.jobs import Destination, Job, Recipe, Workers
from storystitch.app.batch.local_workers import local_workers
from storystitch.corrections import read_csv
from storystitch.errors import InputError, OutputError
from storystitch.ingest.aliases import Aliases
from storystitch.ingest.files import read
from storystitch.model import Correction, Kind, Options
from storystitch.model.options import require_choice

AnyPath = str | os.PathLike[str]

_STITCHING = {one.name for one in fields(Options)}
_READING = inspect.signature(read).parameters.keys() - {"paths", "left_out"}


def batch(
    folder: AnyPath,
    output: AnyPath | None = None,
    *,
    workers: int | None = None,
    scheduler: object = None,
    format: str | None = None,
    suffix: str | None = None,
    motifs: AnyPath | Iterable[str] | None = None,
    top: int | None = None,
    kind: Kind | None = None,
    aliases: Mapping[str, str] | None = None,
    corrections: AnyPath | None = None,
    **options: Any,
) -> BatchReport:
    """Stitch each subfolder as a story, unless it is done and unchanged.

    output: the folder for the results. With none, they go to the server that NEO4J_URI names.
    workers: how many local processes; by default one a core, as far as memory allows.
    scheduler: in place of those, a Dask scheduler's address or a Dask cluster object.
    format, suffix: of the files. Either implies the other, and the default is JSON.
    motifs, top: as in `Timeline.export`.
    corrections: a folder with NAME.csv for some stories, or one file for them all.
    kind, aliases, options: the keywords of `stitch` and of `read`.

    A story that fails is named in the report, and raises nothing. Progress is logged.
    """
    if unknown := options.keys() - _STITCHING - _READING:
        raise TypeError(f"batch() got an unexpected keyword argument {min(unknown)!r}")
    stitching = Options(**{name: options[name] for name in options.keys() & _STITCHING})
    reading = {name: options[name] for name in sorted(options.keys() & _READING)}
    reading = {n: v for n, v in reading.items() if v not in (None, False, (), [])}
    require_choice("kind", kind or "narrative", Kind)
    Aliases(aliases := aliases or {})  # Refuses what is no alias.
    pool = _pool(workers, scheduler)
    destination: Destination
    if output is not None:
        format, suffix = format_and_suffix(format, suffix)
        export.require_suited(format, kind or "narrative", top)
        listed = _motifs(motifs, format, reading.get("encoding"))
        destination = IntoFiles(Path(output), format, suffix, listed, top)
    elif (format, suffix, motifs, top) != (None,) * 4:
        raise InputError("--format, --suffix, --motifs and --top are for files. Add -o OUT_DIR.")
    else:
        from storystitch.app.batch.into_neo4j import IntoNeo4j

        destination = IntoNeo4j.of_the_environment()
    folders = story_folders.find_stories(
        Path(folder), [Path(path) for path in (output, corrections) if path is not None]
    )
    if output is not None:
        _require_apart(Path(output), Path(folder), folders)
    corrections_of = _corrections(corrections)
    stamps = _stamps(stitching.encoder)
    recipe = Recipe(
        version("storystitch"), destination, kind, stitching, reading, dict(aliases), stamps
    )

    def job_for(story: Path) -> Job:
        return Job(story, story_folders.pack(story), corrections_of(story.name), recipe)

    with pool as started, destination.opened() as is_done:
        return Dispatch(folders, job_for, is_done, started).run()


def _pool(workers: int | None, scheduler: object) -> AbstractContextManager[Workers]:
    if workers is not None and scheduler is not None:
        raise InputError("Give --workers or --scheduler, not both: a scheduler has its own.")
    if workers is not None and (type(workers) is not int or workers < 1):
        raise InputError(f"--workers takes a whole number, 1 or more, not {workers!r}.")
    return local_workers(workers) if scheduler is None else dask_workers(scheduler)


def _motifs(
    motifs: AnyPath | Iterable[str] | None, format: str, encoding: str | None
) -> list[str] | None:
    if motifs is None:
        return None
    from storystitch.app.motif_lists import read_motifs  # Slow to import.

    return read_motifs(motifs, format, encoding)


def _corrections(given: AnyPath | None) -> Callable[[str], tuple[Correction, ...]]:
    """Return what gives a story's corrections."""
    if given is None or not os.path.isdir(given):  # noqa: PTH112 (never raises)
        for_all = () if given is None else tuple(read_csv(given))
        return lambda _: for_all
    return lambda story: (
        tuple(read_csv(file)) if os.path.lexists(file := Path(given, f"{story}.csv")) else ()
    )


def _require_apart(output: Path, collection: Path, stories: Iterable[Path]) -> None:
    """Refuse a folder for results that is a story's, or inside one."""
    real = Path(os.path.realpath(output))
    inside = any(real.is_relative_to(os.path.realpath(story)) for story in stories)
    among = real.parent == collection.resolve() and real.is_dir()
    if inside or (among and any(real.iterdir()) and not (real / RECEIPTS).is_dir()):
        raise OutputError(f"{output} is part of the input. Name another folder with -o.")


def _stamps(encoder: str | None) -> tuple[tuple[str, int, int], ...]:
    """A hub model stays at its commit, but a folder's files can change under the same name."""
    files = sorted(filter(Path.is_file, Path(encoder).expanduser().rglob("*"))) if encoder else ()
    return tuple((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files)
