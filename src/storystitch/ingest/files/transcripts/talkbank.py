"""CHAT, the format of CHILDES and TalkBank."""

import re
from collections.abc import Iterator

from rustling.chat import CHAT

from storystitch.errors import InputError
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.detokenising import detokenise
from storystitch.ingest.files.running_text.line_layout import split_lines, tidy
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript, time_stamp
from storystitch.ingest.files.transcripts.speech import add_speech
from storystitch.lang import en
from storystitch.model import Fragment

_SPECIAL_ENDING = re.compile(r"\+[./!?\"]+")


def read_chat(source: Source, options: ReadOptions) -> list[Fragment]:
    """Dependent tiers are not read, so the parser is spared their alignment."""
    text = "\n".join(split_lines(decode(source, options.encoding)))
    # Editors turn the tabs that the format requires into spaces.
    text = re.sub(r"(?m)^([*@%][^:\n]+:| (?= *\S))[ \t]*", lambda m: f"{m[1].strip()}\t", text)
    try:
        chat = CHAT.from_strs([text], parallel=False, strict=False, mor_tier=None, gra_tier=None)
    except ValueError as error:
        raise InputError(f"{source} is not valid CHAT: {error}") from error
    cues = list(_cues(chat))
    if not cues and text.strip():
        raise InputError(f"{source} holds no CHAT utterance, such as `*CHI: the cat ran .`")
    draft = Draft(source, source.name)
    add_speech(draft, Transcript(cues, Layout.UTTERANCES), options)
    return [draft.fragment()]


def _cues(chat: CHAT) -> Iterator[Cue]:
    labels = {
        one.code: one.role if one.role.lower() in en.EXAMINER_LABELS else one.name or one.code
        for one in chat.participants()
    }
    spoken = (one for one in chat.utterances() if one.participant)
    for number, utterance in enumerate(spoken, start=1):
        words = [_as_written(token.word) for token in utterance.tokens or ()]
        text = tidy(detokenise(words)[0])
        if re.search(r"\w", text):
            code, marks = utterance.participant or "", utterance.time_marks
            yield Cue(
                text,
                f"utterance {number}",
                True,
                locator=time_stamp(marks[0] / 1000) if marks else "",
                label=labels.get(code, code).replace("_", " "),
            )


def _as_written(word: str) -> str:
    """`+...` trails off and `+/?` is a broken question; `+` and `_` join compounds."""
    if _SPECIAL_ENDING.fullmatch(word):
        return "?" if "?" in word else "." if '"' in word else "…"
    return re.sub(r"(?<=\w)[+_](?=\w)", " ", word)
