"""Splitting a paragraph into sentences, by rule, so that reading a file loads no model."""

import re
from bisect import bisect_right

LONGEST_WHOLE_QUOTATION = 300
"""Shorter speech stays in one passage with its speaker; longer speech is split like any text."""

_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
_STOP = re.compile(
    r"""(?<![.!?…])(?<!\.\ )
    (?P<mark>[.!?…؟।։።۔׃]++(?:\ \.)*+) (?P<close>["')\]]*+) (?:\[\d{1,3}\])*+ \ (?=\S)
    | [。！？]++ [」』）"']*+ \ ?+ (?=\S)""",
    re.VERBOSE,
)
_QUOTATION = re.compile(
    rf"""(?<![\w.,!?])"(?=\S)[^"]{{1,{LONGEST_WHOLE_QUOTATION}}}+(?<=\S)"(?!\w)
    | (?<![\w.,!?])'(?=[A-Z])(?:[^']|(?<=\w)'(?=\w)){{1,{LONGEST_WHOLE_QUOTATION}}}+'(?!\w)
    | \([^()]{{1,{LONGEST_WHOLE_QUOTATION}}}+\)""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?<![\w'])\w+(?:\.\w+)*$")
_NEXT_WORD = re.compile(r"""["'(\[¿¡]*(\w*)(\.?)""")
_INITIALS = re.compile(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
# `"Run!" Ann cried.` is one sentence, unless the clause starts afresh or leads into more speech.
_SPEECH_TAG = re.compile(
    r"(?!(?:He|She|They|We|It|The|Then|But|And|So) )(?:[A-Z][\w'.-]* ){1,3}"
    r"(?:said|says|asked|asks|cried|cries|shouted|called|replied|answered|whispered|exclaimed"
    r"|demanded|yelled|screamed|muttered|added|wondered|told \w+)"
    r"(?:\.|(?:,| \w+ly| (?:to|again|as|from|in|with)\b)[^\".!?]{,200}+[.!?])"
)
# "At about 9 a.m. I saw him" is one sentence, though "I" often opens another.
_TIME_ALONE = re.compile(
    r"(?i:(?:at|by|about|around|after|before|from|until|till|on|just|shortly|then|and|but|to"
    r"|\w+day),? )+[\d:.]+ ?[aApP]\.[mM]"
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BEFORE_A_NAME = _words(
    "Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Pres Gov Sen Rep Gen Col Maj Capt Cpt Lt "
    "Sgt Cpl Pvt Adm Cmdr Brig Det Insp Supt Atty Mt Ft e.g i.e cf viz vs v"
)
_BEFORE_A_NUMBER = _words(
    "no nos p pp vol vols ch chap fig figs art sec vv ca c approx est jan feb mar apr jun jul aug "
    "sep sept oct nov dec ex exod lev num deut ps isa jer matt mk lk jn rom cor rs"
)
_MAY_END_A_SENTENCE = _words(
    "St Jr Sr Esq Inc Ltd Co Corp Bros Ave Blvd Rd Dept Univ Calif Fla Mass Mich Ariz Colo Conn "
    "Okla Tenn Wash Ill Pa Va Ga Ky La Md Mo Ala Minn Wis Ind Ore Nev etc al ft lb lbs oz"
)
_OPENERS = _words(
    "A After All An And As At Before But By Each Every For From He Her His However I If In It Its "
    "Later Many Meanwhile Most My Next No Nobody Nothing Now On Once One Our She So Some Soon That "
    "The Their Then There These They This Those Two We What When While Yet You"
)


def split_sentences(paragraph: str) -> list[str]:
    """Split text whose spaces are single. Joined again, the sentences hold all of its words.

    >>> split_sentences('Dr. Roe left at 5 p.m. on foot. "Stop! Wait!" Ann cried. He ran.')
    ['Dr. Roe left at 5 p.m. on foot.', '"Stop! Wait!" Ann cried.', 'He ran.']
    """
    text = paragraph.translate(_STRAIGHT_QUOTES)
    quotation_edges = [edge for found in _QUOTATION.finditer(text) for edge in found.span()]
    uses_capitals = text[:1].isupper() or not text.replace("I", "").islower()
    sentences, start = [], 0
    for stop in _STOP.finditer(text):
        is_quoted = bisect_right(quotation_edges, stop.end() - 1) % 2 == 1
        if not is_quoted and _ends_sentence(text, start, stop, uses_capitals):
            sentences.append(paragraph[start : stop.end()].rstrip())
            start = stop.end()
    return [*sentences, paragraph[start:]] if paragraph else []


def _ends_sentence(text: str, start: int, stop: re.Match[str], uses_capitals: bool) -> bool:
    if stop["mark"] is None:
        return True
    following = _NEXT_WORD.match(text, stop.end())
    assert following, "the pattern matches the empty string"
    next_word = following[1]
    is_full_stop = stop["mark"] == "." and not stop["close"]
    if text[stop.end()] in ",;:.!?)]":
        return False
    if next_word[:1].islower() and (uses_capitals or stop["close"]):
        return False
    if not is_full_stop:
        has_speech_tag = stop["close"] and _SPEECH_TAG.match(text, stop.end())
        return stop["mark"] == "." or not has_speech_tag
    last = _LAST_WORD.search(text, max(start, stop.start() - 20), stop.start())
    if last is None:  # Text written out from a corpus's tokens has numbers such as "6 . 1".
        before = text[max(start, stop.start() - 2) : stop.start()].rstrip()
        return not (before[-1:].isdigit() and next_word[:1].isdigit())
    word = last[0] if uses_capitals else last[0].capitalize()
    if word in _BEFORE_A_NAME or (word.isdigit() and last.start() == start):
        return False
    if _TIME_ALONE.fullmatch(text, start, stop.start()):
        return False
    if word.lower() in _BEFORE_A_NUMBER and next_word[:1].isdigit():
        return False
    if word in _MAY_END_A_SENTENCE or (_INITIALS.fullmatch(word) and word != "I"):
        next_is_initial = len(next_word) == 1 and following[2] == "."
        return text[stop.end()] == '"' or (next_word in _OPENERS and not next_is_initial)
    return True
