"""The words of a book's headings, and of the matter that is printed around its story."""

import re

from storystitch.lang.en.numerals import VALUES
from storystitch.lang.word_sets import word_set

CHAPTERS = word_set("chapter canto sura surah psalm")
ABOVE_CHAPTERS = word_set("volume part book act")
_DIVISIONS = "|".join(sorted(CHAPTERS | ABOVE_CHAPTERS | {"section", "scene"}))
_SPELLED = "|".join(sorted(VALUES, key=len, reverse=True))
DIVISION = re.compile(
    rf"(?P<kind>(?i:{_DIVISIONS})) "
    rf"(?P<number>\d{{1,9}}|[IVXLC]+|(?i:(?:{_SPELLED})(?:-(?:{_SPELLED}))?))\b"
)
MINOR_WORD = re.compile(r"an?|and|as|at|but|by|for|from|in|into|of|on|or|the|to|with")

GUTENBERG_START = re.compile(
    r"\*{3} ?START OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG|\*END[* ]THE SMALL PRINT",
    re.IGNORECASE,
)
GUTENBERG_END = re.compile(
    r"\** ?End of (?:th(?:e|is) )?(?:copyrighted )?Project Gutenberg", re.IGNORECASE
)
GUTENBERG_CREDIT = re.compile(
    r"(?:Produced|Transcribed|Scanned|Prepared|Credits:|Note: Project Gutenberg)\b"
    r"|(?:Th(?:e|is) )?e-?(?:text|book|file) (?:was )?(?:prepared|produced|created|transcribed)",
    re.IGNORECASE,
)
PRINTED_PAGE = re.compile(r"(?:pg\.?|page) ?(?:\d+|[ivxlc]+)\]", re.IGNORECASE)

# `lang/books.py` adds the words of other languages to these.
THE_END = r"(?:THE END|FINIS)\.?|The End"
CONTENTS = "(?:(?:table|list) of )?(?:contents|illustrations)"
PICTURE = "illustrations?|picture|decoration|frontispiece"
PRINTED_NOTE = "(?:foot|side)note"
NOTES_HEADING = "(?:foot|end)notes?"
TRANSCRIBERS_NOTE = "transcriber['’]?s?['’]? notes?"

TAKES_A_POWER = r"[kcdmµ]?m|ft|yd|mi|mc"
# No quantity stands before these, so in "the town,4 and" the number is a note mark.
CLAUSE_OPENERS = word_set(
    "I a although an and as because but he his it nor she so that the their then they though "
    "we when where which while who whom whose yet"
)
RAISED_ENDINGS = word_set("st nd rd th")
# "pre- and post-war"
AFTER_A_HANGING_HYPHEN = word_set("and or")
WORD_ENDING = re.compile(
    r"(?:ing|ed|er|ly|est|ness|ment|[st]ion|ture|ous|our|ise|ful|less|[ae]nce|ity|able)s?"
)
