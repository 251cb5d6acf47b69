"""Arguments and options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from storystitch import export, model
from storystitch.errors import InputError
from storystitch.export import terminal
from storystitch.ingest import files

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
    terminal.View,
    Option(help="One cited reading, a line for each episode, or every event with its mentions."),
]

Method = Annotated[model.Method, Option(help="Ours, or the paper's Algorithm 1.")]
Threshold = Annotated[
    float | None,
    Option(help="The least confidence of a match, up to 1. Higher gives fewer and surer merges."),
]
Detail = Annotated[float, Option(help="Above 1 makes episodes finer, below 1 coarser.")]
Lead = Annotated[
    str | None, Option(metavar="FRAGMENT", help="Whose order wins where tellings disagree.")
]
Encoder = Annotated[
    str | None, Option(metavar="MODEL", help="Another sentence encoder: a hub model or a folder.")
]
Variant = Annotated[model.Variant, Option(help="The paper method's vectors.")]
Scaling = Annotated[
    model.Scaling, Option(help="Whether the paper method centres and normalises BERT's vectors.")
]

Files = Annotated[
    list[Path],
    Argument(metavar="FILE", readable=False, help="Files or folders; - is standard input."),
]
Alias = Annotated[
    list[str] | None,
    Option(metavar="WORD=NAME", help="Read a word as a name, as in We=God. Repeatable."),
]
Name = Annotated[
    str | None, Option(metavar="FRAGMENT", help="The fragment's name, in place of the file's.")
]
InputFormat = Annotated[
    str | None,
    Option(metavar="NAME", help=f"In place of the files' suffixes: {', '.join(files.FORMATS)}."),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The text encoding, where it cannot be told.")
]
Date = Annotated[
    str | None, Option("--date", metavar="DATE", help="The date of fragments that give none.")
]
DateOrder = Annotated[files.DateOrder | None, Option(help="How to read a date like 03/04/2013.")]
FragmentColumn = Annotated[
    str | None, Option(metavar="COLUMN", help="The column that names each row's fragment.")
]
IdColumn = Annotated[str | None, Option(metavar="COLUMN", help="The column of passage ids.")]
TextColumn = Annotated[str | None, Option(metavar="COLUMN", help="The column of text.")]
DateColumn = Annotated[str | None, Option(metavar="COLUMN", help="The column of dates.")]
TellingColumn = Annotated[
    list[str] | None, Option(metavar="COLUMN", help="A column that is a telling. Repeatable.")
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet to read.")]
SplitRows = Annotated[bool, Option("--split-rows", help="Split each row into sentences.")]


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
