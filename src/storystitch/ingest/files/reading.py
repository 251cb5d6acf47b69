"""The way from paths to fragments, whatever their formats."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from storystitch.errors import InputError
from storystitch.ingest.files import source_files
from storystitch.ingest.files.file_parts import split_part, wanted_parts
from storystitch.ingest.files.omissions import Omission, summarise
from storystitch.ingest.files.own_output import is_own_output
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.readers import read_source
from storystitch.ingest.files.records.coreference_clusters import join_coreference
from storystitch.ingest.files.running_text.line_layout import tidy
from storystitch.ingest.files.source_files import NoText
from storystitch.ingest.files.split_speakers import (
    require_speakers,
    split_by_speaker,
    warn_of_several_witnesses,
)
from storystitch.ingest.files.suffixes import SUFFIXES
from storystitch.ingest.fragment_languages import GivenLanguages
from storystitch.ingest.validation import check_story
from storystitch.model import Fragment
from storystitch.model.options import DateOrder, require_choice
from storystitch.support import limits
from storystitch.support.display import some_of
from storystitch.times.typed_dates import parse_date

log = logging.getLogger(__name__)

AnyPath = str | os.PathLike[str]


def read(
    paths: AnyPath | Iterable[AnyPath],
    *,
    name: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    language: str | Sequence[str] | None = None,
    date: str | None = None,
    date_order: DateOrder | None = None,
    fragment_column: str | None = None,
    id_column: str | None = None,
    text_column: str | None = None,
    date_column: str | None = None,
    telling_columns: Sequence[str] = (),
    sheet: str | None = None,
    split_rows: bool = False,
    witnesses: Sequence[str] = (),
    split_speakers: bool = False,
    prose: bool = False,
    part: str | None = None,
    left_out: list[Omission] | None = None,
) -> list[Fragment]:
    """Read files, folders or standard input (`-`) into fragments that are not yet analysed.

    name: what to call the fragment of a single file, in place of the file's name.
    input_format: a suffix such as `csv`, for files whose own says otherwise.
    encoding: that of text files with no byte-order mark, which is otherwise guessed.
    language: that of fragments that state none, such as `de`; or of some, as in `grimm=de`.
    date: the date of fragments that have none of their own.
    date_order: `dmy` or `mdy`, for dates such as 03/04/2013.
    fragment_column, id_column, text_column, date_column: headers or keys with unusual names.
    telling_columns: the columns that hold one telling each.
    sheet: the only sheet of a workbook to read.
    split_rows: split each row's text into sentences, as for a table of whole articles.
    witnesses: the speakers of a transcript whose words are read, where that is told wrongly.
    split_speakers: make a fragment of each speaker in a file.
    prose: read documents as running text, even if they look like transcripts.
    part: the only part of each file to read: a heading, or a range such as `lines 10-80`,
        `chapters 3-4` or `14:1-15:8`. A path may name its own instead: `tales.txt#The Weir`.
    left_out: a list that gets all text that is in no passage, which is otherwise only counted in
        the log.

    Raises InputError, naming the file, the place and the cause, for input that cannot be used.
    """
    if date_order is not None:
        require_choice("date_order", date_order, DateOrder)
    default_date = parse_date(date, "--date", date_order) if date else None
    columns = fragment_column, id_column, text_column, date_column
    named = (witnesses,) if isinstance(witnesses, str) else tuple(witnesses)
    tables = *columns, tuple(telling_columns), sheet, split_rows
    options = ReadOptions(encoding, date_order, *tables, named, prose, GivenLanguages.of(language))
    given = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    omissions: list[Omission] = [] if left_out is None else left_out
    fragments = join_coreference(_read_all(given, part, name, input_format, options, omissions))
    if omissions and left_out is None:
        log.info("%s", summarise(omissions))
    require_speakers(fragments, named)
    if split_speakers:
        fragments = split_by_speaker(fragments)
    warn_of_several_witnesses(fragments)
    check_story(fragments)
    fragments = options.languages.apply(fragments)
    return [
        replace(one, date=default_date, date_assumed=True) if default_date and not one.date else one
        for one in fragments
    ]


def would_read(paths: Sequence[Path], file: Path) -> bool:
    """Tell whether an existing file is among those that `read` takes from the paths."""
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        return False
    target, given = file.resolve(), {Path(os.path.realpath(split_part(path)[0])) for path in paths}
    if target in given:
        return True
    in_folder = not given.isdisjoint(target.parents)
    return (
        in_folder and file.suffix.lower() in SUFFIXES and not is_own_output(source_files.load(file))
    )


def _read_all(
    given: Sequence[Path],
    part: str | None,
    name: str | None,
    input_format: str | None,
    options: ReadOptions,
    omissions: list[Omission],
) -> list[Fragment]:
    if not given:
        raise InputError("There is nothing to read. Give at least one file or folder.")
    files = wanted_parts(given, part, SUFFIXES)
    if name is not None and (len(files) > 1 or not tidy(name)):
        raise InputError("--name takes a name that is not empty, and goes with one file at a time.")
    if name:
        files = [files[0]._replace(name=tidy(source_files.portable(name)))]
    found: dict[str, tuple[Fragment, str]] = {}
    passages, asked_for = 0, {split_part(path)[0] for path in given}
    for file, steps, file_name in files:
        source = replace(
            source_files.load(file, file_name), part=steps, languages=options.languages
        )
        if file not in asked_for and is_own_output(source):
            log.warning("%s: skipped, since storystitch wrote it.", source)
            continue
        try:
            fragments = read_source(source, input_format, options)
        except NoText as error:
            if file in asked_for:
                raise
            log.warning("%s It was skipped.", error)
            continue
        omissions += source.omissions
        for fragment in fragments:
            first, origin = found.setdefault(fragment.name, (fragment, str(source)))
            if first != fragment:
                raise InputError(
                    f"Both {origin} and {source} hold a fragment called {fragment.name!r}. "
                    "Rename one, or put all of its rows in one file."
                )
            passages += len(fragment.passages)
        limits.PASSAGES.check(passages, "The story")
    if not found:
        raise InputError(f"No file in {some_of(list(map(str, given)))} holds any text.")
    return [fragment for fragment, _ in found.values()]
