"""How transcripts label their speakers, and what is said in them that is no testimony."""

import re

from storystitch.lang.word_sets import word_set

QUESTION_LABELS = word_set("q question")
ANSWER_LABELS = word_set("a answer witness deponent")
INTERVIEWER_LABELS = word_set("interviewer examiner")
EXAMINER_LABELS = word_set(
    "int i moderator investigator experimenter researcher facilitator "
    "counsel prosecutor coroner court judge chairman chairwoman chair commissioner clerk "
    "videographer stenographer solicitor barrister"
) | {*INTERVIEWER_LABELS, "court reporter", "hearing officer"}
# These tell speakers apart within one file, and name nobody.
RESPONDENT_LABELS = word_set("interviewee respondent participant informant")
NUMBERED_SPEAKER = (
    r"(?i:speaker|participant|person|voice|witness|interviewer|interviewee|respondent|juror)"
    r" (?:No\. ?|#)?\d{1,3}"
)
SPEAKER_TITLE = (
    r"(?i:(?:mr|mrs|ms|mx|dr|prof|rev|sen|rep|gov|gen|col|maj|capt|lt|sgt|cpl|det|insp|supt)\.?|miss"
    r"|sir|lord|lady|doctor|professor|senator|representative|congressman|congresswoman|governor"
    r"|secretary|ambassador|mayor|chairman|chairwoman|commissioner|judge|justice|chief|general"
    r"|admiral|colonel|major|commander|captain|lieutenant|sergeant|officer|detective|agent"
    r"|inspector|constable|deputy|trooper|(?-i:PC|DC|DS|DI|DCI))"
)
NAME_PARTICLE = r"(?:de|del|della|der|di|du|la|le|van|von|al|bin|ibn)"
LABEL_ARTICLE = re.compile(r"^the ", re.IGNORECASE)
QUESTION_OR_ANSWER = r"(?:Q|A|Question|Answer|QUESTION|ANSWER)"
# Words that stand before a colon in a heading or a list, and are not anyone's name.
NOT_SPEAKERS = word_set(
    "act address afternoon appearances book by caption case cc chapter credit date day duration "
    "editor's evening example exhibit figure friday from image keywords language location monday "
    "moral morning more name nb night note notes page part photo place present project ps re read "
    "reference related result saturday scene section see sent source step subject summary sunday "
    "thursday time title to topic transcriber transcript tuesday update verse video warning watch "
    "wednesday"
)
EXAMINED_BY = re.compile(
    rf"\(?(?:[A-Z-]+ ){{,2}}(?:BY|By) {SPEAKER_TITLE} [\w'’ -]{{1,40}}(?:[:)]+|(?<=[A-Z])\.?$) ?"
    r"|(?i:(?:further |cross-|re-)*(?:examined|examination(?:-in-chief)?|question(?:s|ed))"
    r" (?:by|from)(?: the)?)(?: [A-Z][\w.'’-]*){,4} [A-Z'’-]{3,}\.?(?: \(continued\))?$"
)
OATH = re.compile(
    r"\b(?:duly|first|previously|been|being|was) (?:sworn|affirmed)\b|, (?:sworn|affirmed)\.?$"
    r"|\bcalled as a witness\b|\btestified as follows\b|\((?:sworn|affirmed)\)",
    re.IGNORECASE,
)
OATH_LEAD_IN = re.compile(r"^(?i:whereupon|thereupon)[,:]? ")
OATH_IN_CAPITALS = re.compile(r"\b(?:DULY|AS FOLLOWS)\b")
WITNESS_HEADING = re.compile(r"(?:[A-Z]+ )?(?i:testimony|deposition|statement|evidence) (?i:of) ")
END_OF_RECORD = re.compile(
    r"[(\[].*\b(?:concluded|adjourned|excused|end of)\b.*"
    r"|(?:reporter['’]s )?certificat(?:e|ion)(?: of [\w ]+)?|errata(?: sheet)?"
    r"|end of (?:the )?(?:interview|transcript|recording|tape)\.?|transcribed by https?://\S+",
    re.IGNORECASE,
)
NOT_SPEECH = re.compile(
    r" ?[(\[](?:both )?(?:laugh|chuckl|cough|sigh|paus|long paus|cry|cries|sob|applause|music"
    r"|crosstalk|clears throat)\w*\.?[)\]]",
    re.IGNORECASE,
)
UNHEARD = re.compile(r"inaudible|unintelligible|indistinct|unclear", re.IGNORECASE)
NOT_A_MESSAGE = re.compile(
    r"\W*(?:(?:media|image|video|audio|sticker|gif|document) omitted|attached: .*"
    r"|this message was deleted|messages and calls are end-to-end encrypted.*)\W*",
    re.IGNORECASE,
)

_REQUEST = r"tell (?:us|me|the)|describe|explain|state|indicate|please|i (?:will )?ask you"
_QUESTION_OPENER = (
    r"who|what|when|where|why|how|which|(?:did|do|does|was|were|is|are|had|have|has|can|could"
    r"|would|will)(?:n['’]t)? (?:you|he|she|it|they|there|that|the|any\w+)"
)
_LEAD_IN = r"(?:^|(?<=[.!] ))(?:(?:and|so|now|well|then|okay|ok),? ){,3}"
ASKS = re.compile(
    rf"\?|{_LEAD_IN}(?:{_REQUEST}|(?:would|will|can|could) you)\b"
    rf"|^{_LEAD_IN}(?:{_QUESTION_OPENER})\b[^.!]*+$"
    r"|, (?:\w+n['’]t (?:you|he|she|it|they)|correct)\.?$|\bi put it to you\b",
    re.IGNORECASE,
)
YES_OR_NO = re.compile(r"(?:yes|yeah|no|(?:that is |that's )?(?:right|correct))(?:[.,;]|$)", re.I)
# A whole turn that asks nothing and tells nothing: an objection, a ruling, a murmur.
PROCEDURE = re.compile(
    r"(?:same )?objection\b.*|(?:i )?object\b.*|move to strike\b.*"
    r"|(?:(?:overruled|sustained|withdrawn|you (?:may|can) answer(?: the question)?|go (?:ahead|on)"
    r"|(?:please )?(?:proceed|continue)|thank you(?: very much)?|thanks|all right|okay|ok|right"
    r"|i see|m+-?h+m+|uh-?huh|(?:i have )?no (?:further )?questions|off the record"
    r"|it (?:may|will) be admitted|sir|your honou?r)(?:[.,;!] ?|$)){1,6}",
    re.IGNORECASE,
)

_SUBJECT = r"(?:i|we|he|she|they|it|there|the|a|an|his|her|my)"
# Where speech with no punctuation most likely starts afresh, the surest first.
FRESH_STARTS = (
    re.compile(
        r" (?:(?:and |but |so )?(?:then|suddenly|after that|finally|meanwhile)|but|so) "
        rf"(?={_SUBJECT}\b)",
        re.IGNORECASE,
    ),
    re.compile(rf" and (?={_SUBJECT}\b)", re.IGNORECASE),
)
