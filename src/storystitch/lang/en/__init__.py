"""English. Rules elsewhere read all of it from here, as in `en.REPORTING_VERBS`."""

from storystitch.lang.en.abbreviations import *
from storystitch.lang.en.beings import *
from storystitch.lang.en.book_words import *
from storystitch.lang.en.function_words import *
from storystitch.lang.en.news_phrases import *
from storystitch.lang.en.nouns import *
from storystitch.lang.en.numerals import *
from storystitch.lang.en.order_words import *
from storystitch.lang.en.pronouns import *
from storystitch.lang.en.punctuation import *
from storystitch.lang.en.spoken_times import *
from storystitch.lang.en.time_patterns import *
from storystitch.lang.en.time_words import *
from storystitch.lang.en.transcript_words import *
from storystitch.lang.en.verbs import *
from storystitch.lang.en.witness_phrases import *
from storystitch.lang.en.word_endings import *

SPACY_MODEL = "en_core_web_sm"
SPACY_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
