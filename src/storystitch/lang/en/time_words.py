"""What the words for times mean."""

from storystitch.lang.word_sets import word_map

# Connectives, by what they say of the times of the two things that they join.
ELSEWHEN = {"after", "following", "since", "until", "till", "before", "ahead", "than", "if"}
GIVES_A_REASON = {"for", "over", "because", "about", "against", "despite", "although", "though"}
AT_THE_TIME = {"in", "during", "by", "amid", "at", "into"}
AHEAD_OF = "ahead of"
MEANWHILE = {"when", "as", "while"}
POINTS_BACK = {"earlier", "previously", "previous", "already", "once", "originally", "similar"}
POINTS_ON = {"later", "since", "eventually", "subsequently", "still", "now", "another"}
PAST_OF_BE = {"was", "were"}
PLUPERFECT_AUXILIARIES = {"had", "'d"}
PERFECT_AUXILIARIES = {"has", "have", "'ve", "having"}
TIME_UNITS = {"minute", "hour", "day", "night", "week", "month", "year", "century", "o'clock"}
_CALENDAR = {
    "daytime": "morning=dawn=daybreak=sunrise noon=midday afternoon "
    "evening=dusk=sunset=nightfall=night=midnight",
    "weekday": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "month": "January February March April May June July August September October November "
    "December",
    "season": "spring summer autumn winter",
    "nearby day": "yesterday today tomorrow",
}
CALENDAR_WORDS = {
    word.lower(): (slot, synonyms)
    for slot, words in _CALENDAR.items()
    for synonyms in words.split()
    for word in synonyms.split("=")
}
ALSO_OTHER_WORDS = {"may", "march", "august", "spring"}
MONTHS_ONLY_IF_CAPITALISED = ("may", "march", "mar")
LEADS_INTO_A_TIME = ("at ", "by ", "about ", "around ", "after ", "before ", "from ")
DAYS_AWAY = {"yesterday": -1, "last night": -1, "tomorrow": 1} | {
    f"{article}{words}": days
    for article in ("", "the ")
    for words, days in (
        ("day before yesterday", -2),
        ("night before last", -2),
        ("day after tomorrow", 2),
    )
}
DAYS_ON = {"next": 1, "following": 1, "previous": -1, "after": 1, "before": -1}
QUALIFIERS = {
    "prior to": "before",
    "between": "from",
    "till": "until",
    "through": "until",
    "start of": "early",
    "beginning of": "early",
    "middle of": "mid",
    "end of": "late",
}
"""Those that `Time.qualifier` gives in another word."""
ROUGH_ONLY_OF_A_COUNT = {"nearly", "almost", "some", "over", "more than", "less than"}
STEPS = {"last": -1, "the past": -1, "this past": -1, "next": 1, "the coming": 1, "this coming": 1}
SEASONS = {"spring": ("SP", 3), "summer": ("SU", 6), "winter": ("WI", 12)}
PERIODS = word_map("""
    second:PT{}S minute:PT{}M hour:PT{}H day:P{}D night:P{}D week:P{}W month:P{}M year:P{}Y
    decade:P{}DE centur:P{}CE
""")
OFTEN = {"hourly": "PT1H", "daily": "P1D", "weekly": "P1W", "monthly": "P1M"}
