"""The pronouns, and each selection of them that a rule needs."""

import re
from itertools import chain

from storystitch.lang.word_sets import word_set

# Subject, object, and then the possessive and reflexive forms.
_FORMS = {
    forms.split()[0].lower(): forms.split()
    for forms in (
        "I me my mine myself",
        "we us our ours ourselves",
        "he him his himself",
        "she her hers herself",
        "they them their theirs themselves",
        "you you your yours",
        "it it its",
    )
}
_SUBJECTS = "|".join(_FORMS)
_OLD = ["thou", "thee", "ye"]
_POINTING = ["this", "that"]
_RELATIVE = ["which", "who"]

ALIASED_PRONOUNS = [forms for subject, forms in _FORMS.items() if subject not in ("you", "it")]
GENDERS = {form: subject for subject in ("he", "she") for form in _FORMS[subject]}
THIRD_PERSONS = {"he", "she", "they"}
ANY_PRONOUN = re.compile(
    "|".join([*chain(*_FORMS.values()), *_OLD, *_POINTING, "thy", r"\w+sel(?:f|ves)"]), re.I
)
# As a subject or an object, these name nobody.
NAMELESS = {form.lower() for forms in _FORMS.values() for form in forms[:2]}
NAMELESS |= {*_OLD, *_POINTING, *_RELATIVE, "whom", "what", "these", "those", "some"}
STARTS_WITH_PRONOUN = re.compile(rf"\W*(?:and |then )?(?:{_SUBJECTS})\b")
LEANS_ON_CONTEXT = re.compile(rf"(?:{'|'.join([_SUBJECTS, *_POINTING, *_RELATIVE])})\b", re.I)
SPEAKER_OR_HEARER = {form.lower() for subject in ("i", "we", "you") for form in _FORMS[subject]}
SPEAKER_OR_HEARER |= {*_OLD, "thy"}
# In a motif these serve as pronouns do: "the hero" is whoever a telling names.
ANYONE = word_set("boy girl hero heroine lad maiden man person protagonist someone villain woman")
