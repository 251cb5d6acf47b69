"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from storystitch import export, model
from storystitch.errors import InputError, OutputError
from storystitch.export import terminal
from storystitch.ingest import files
from storystitch.ingest.files.omissions import Omission

Story = Annotated[str, Argument(metavar="STORY", help="The story's name.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="OUT", help="The file to write; - is standard output."),
]
Format = Annotated[
    str | None,
    Option(metavar="NAME", help=f"In place of OUT's suffix: {', '.join(export.FORMATS)}."),
]
View = Annotated[
    terminal.View | None,
    Option(
        help="A cited reading or chronology, a line for each episode, every event, or the chief "
        "developments of news. [default: digest for news, else story]"
    ),
]
Top = Annotated[
    int | None,
    Option(metavar="N", help="How many lines a digest has. [default: about ten]"),
]

Files = Annotated[
    list[Path],
    Argument(
        metavar="FILE",
        readable=False,
        help="Files or folders; - is standard input, and FILE#PART a part.",
    ),
]
Alias = Annotated[
    list[str] | None,
    Option(metavar="WORD=NAME", help="Read a word as a name, as in We=God. Repeatable."),
]
Encoder = Annotated[
    str | None, Option(metavar="MODEL", help="Another sentence encoder: a hub model or folder.")
]
Corrections = Annotated[
    Path | None, Option(metavar="FILE", help="A CSV file of corrections to apply.")
]


@dataclass(frozen=True)
class Stitching:
    """Keywords of `stitch`."""

    method: Annotated[model.Method, Option(help="Ours, or the paper's Algorithm 1.")] = "default"
    threshold: Annotated[
        float | None,
        Option(help="The least confidence of a match, up to 1. Higher gives fewer, surer merges."),
    ] = None
    detail: Annotated[float, Option(help="Above 1 makes episodes finer, below 1 coarser.")] = 1.0
    lead: Annotated[
        str | None, Option(metavar="FRAGMENT", help="Whose order wins where tellings disagree.")
    ] = None
    encoder: Encoder = None
    variant: Annotated[model.Variant, Option(help="The paper method's vectors.")] = "concat"
    scaling: Annotated[
        model.Scaling, Option(help="Whether the paper method centres and normalises BERT vectors.")
    ] = "centred"
    entailment: Annotated[
        bool, Option(help="Whether a 330 MB model helps to find the cast and the differences.")
    ] = True


def _column(holds: str) -> Any:
    return Option(metavar="COLUMN", help=f"The column of a table that holds {holds}.")


@dataclass(frozen=True)
class Reading:
    """Keywords of `read`."""

    name: Annotated[
        str | None, Option(metavar="FRAGMENT", help="The fragment's name, in place of the file's.")
    ] = None
    input_format: Annotated[
        str | None,
        Option(
            metavar="NAME", help=f"In place of the files' suffixes: {', '.join(files.FORMATS)}."
        ),
    ] = None
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="The text encoding, if the guess is wrong.")
    ] = None
    language: Annotated[
        list[str] | None,
        Option(
            metavar="[FRAGMENT=]CODE",
            help="The language of one fragment, or of all that state none. Repeatable. "
            "[default: detected]",
        ),
    ] = None
    date: Annotated[
        str | None, Option("--date", metavar="DATE", help="The date of fragments that give none.")
    ] = None
    date_order: Annotated[
        files.DateOrder | None, Option(help="How to read a date like 03/04/2013.")
    ] = None
    fragment_column: Annotated[str | None, _column("each row's fragment")] = None
    id_column: Annotated[str | None, _column("the passages' ids")] = None
    text_column: Annotated[str | None, _column("the text")] = None
    date_column: Annotated[str | None, _column("the dates")] = None
    telling_columns: Annotated[
        list[str] | None,
        Option(
            "--telling-column", metavar="COLUMN", help="A column that is a telling. Repeatable."
        ),
    ] = None
    sheet: Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet to read.")] = (
        None
    )
    split_rows: Annotated[bool, Option("--split-rows", help="Split rows into sentences.")] = False
    witnesses: Annotated[
        list[str] | None,
        Option("--witness", metavar="NAME", help="A speaker whose words are read. Repeatable."),
    ] = None
    split_speakers: Annotated[
        bool, Option("--split-speakers", help="Make a telling of each speaker in a file.")
    ] = False
    prose: Annotated[
        bool, Option("--prose", help="Read documents as running text, never as transcripts.")
    ] = False
    part: Annotated[
        str | None,
        Option(
            metavar="PART",
            help="Read only the section under a heading, or a range such as 'lines 10-80', "
            "'pages 3-9', 'chapters 2-4' or 'verses 14:1-15:8'. FILE#PART gives a file its own.",
        ),
    ] = None

    def read(
        self, paths: Sequence[Path], left_out: list[Omission] | None = None
    ) -> list[model.Fragment]:
        given: dict[str, Any] = {
            name: value for name, value in vars(self).items() if value is not None
        }
        return files.read(paths, left_out=left_out, **given)


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each parameter that is one of the dataclasses above as that class's options."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def regroup(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{option: given.pop(option) for option in members[name]})
        command(**given)

    flat = [p for name, p in own.items() if name not in groups]
    flat += [p for group in members.values() for p in group.values()]
    regroup.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    regroup.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return regroup


def pairs(option: str, form: str, typed: Sequence[str] | None) -> dict[str, str]:
    """Return the values of a repeatable option like `--alias WORD=NAME`, by their names."""
    found: dict[str, str] = {}
    for pair in typed or ():
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise InputError(f"{option} takes {form}, not {pair!r}.")
        if found.setdefault(name.strip(), value) != value:
            raise InputError(f"{option} gives {name!r} twice. Keep one.")
    return found


def require_not_input(output: Path | None, inputs: Sequence[Path]) -> None:
    from storystitch.ingest.files.reading import would_read

    if output and would_read(inputs, output):
        raise OutputError(f"{output} is part of the input. Name another file with -o.")


def look_like_news(fragments: Sequence[model.Fragment]) -> bool:
    """Tell whether --kind was likely forgotten: most of several tellings have a date."""
    from storystitch.ingest.news.datelines_and_boilerplate import dateline

    dates = [one.date or dateline([p.text for p in one.passages], one.url) for one in fragments]
    return len(dates) > 1 and 2 * sum(map(bool, dates)) > len(dates)
