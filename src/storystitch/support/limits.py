"""How much input is accepted. A refusal names its limit; memory may run out well before one."""

from dataclasses import dataclass

from storystitch.errors import InputError


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    unit: str
    advice: str

    def check(self, amount: int, where: object) -> None:
        if amount > self.most:
            raise self.refusal(where)

    def refusal(self, where: object) -> InputError:
        return InputError(
            f"{where} is past the {self.name} limit of {self.most:,} {self.unit}. {self.advice}"
        )


FILE_SIZE = Limit("file size", 100_000_000, "bytes", "Split it, or save only its text.")
UNPACKED_SIZE = Limit("unpacked size", 200_000_000, "bytes", "Save it as plain text or CSV.")
BATCHED_SIZE = Limit("batched story size", 1_000_000_000, "bytes", "Use `storystitch run` for it.")
TEXT_LENGTH = Limit("text length", 20_000_000, "characters a file", "Split it.")
LINES = Limit("line", 500_000, "lines a file", "Split it.")
MARKUP = Limit("markup", 3_000_000, "XML tags", "Save it as plain text or CSV.")
PAGE_MARKUP = Limit("web page", 100_000, "tags", "Copy the article into a .txt file.")
NESTING = Limit("nesting", 100, "levels", "Save it in a flatter form.")
PAGES = Limit("page", 5_000, "pages a file", "Split it.")
PAGE_SIZE = Limit("unpacked page size", 10_000_000, "bytes", "Save it as plain text.")
CELLS = Limit("table size", 2_000_000, "cells", "Remove the rows and columns that hold no text.")
PASSAGE_LENGTH = Limit("passage length", 100_000, "characters", "Split it into sentences.")
FRAGMENTS = Limit("fragment", 10_000, "fragments a story", "Divide it into several stories.")
PASSAGES = Limit("passage", 200_000, "passages a story", "Divide it into several stories.")
MENTIONS = Limit("mention", 1_000_000, "mentions a story", "Divide it into several stories.")
MOTIFS = Limit("motif", 1_000, "motifs a list", "Divide the list.")
MOTIF_LENGTH = Limit("motif length", 500, "characters", "Write one short motif a line.")
