"""The word lists that finding and describing mentions relies on. All entries are lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


EVENT_NOUNS = _words("""
    accident ambush arrest arrival ascension assault attack avalanche banquet baptism battle
    betrayal birth blast blaze blizzard bombing burial capture celebration ceremony collapse
    collision confession conquest contest coronation crash crucifixion death defeat deluge denial
    departure destruction discovery drought duel earthquake eclipse election epidemic eruption
    escape evacuation execution exile exodus explosion famine feast festival fight fire flight flood
    funeral harvest hunt hurricane invasion journey killing landslide marriage massacre meeting
    murder mutiny outbreak pestilence pilgrimage plague protest pursuit quake quarrel race raid
    rebellion rescue resurrection retreat return revolt riot robbery sacrifice search shipwreck
    shooting siege slaughter storm surrender tempest theft tornado trial tsunami uprising victory
    voyage war wedding
""")

REPORTING_VERBS = _words("""
    announce answer ask assert declare exclaim explain inquire mention quoth rejoin remark reply
    report respond retort say speak state tell
""")

# These report speech only when some follows: "cried, 'Run!'" but not "cried all night".
SOMETIMES_REPORTING = _words("""
    add call claim continue cry insist murmur mutter note observe shout whisper write yell
""")

# They carry another verb's tense or mood, or name a state rather than a happening.
HELPING_VERBS = _words("be have let")

# Past tenses that the tagger often takes for something else, with their lemmas.
MISTAKEN_PASTS = dict(
    pair.split(":")
    for pair in _words("""
        beat:beat bit:bite burst:burst cast:cast crept:creep cut:cut dug:dig fled:flee flung:fling
        hit:hit knelt:kneel leapt:leap sank:sink shut:shut slew:slay slid:slide smote:smite
        split:split sprang:spring spread:spread stung:sting swam:swim thrust:thrust tore:tear
        wept:weep
    """)
)

ORDERING_VERBS = _words("ask beg bid charge command forbid instruct order tell urge warn")
FORETELLING_VERBS = _words(
    "dream expect foresee foretell predict promise prophesy swear threaten vow"
)
RECALLING_VERBS = _words("recall recollect recount remember remind")
SUPPOSING_VERBS = _words("desire fear hope imagine intend plan pretend suppose want wish")

NEGATIONS = _words("neither never no nobody none nor not nothing nowhere")
NEGATING_VERBS = _words("fail neglect refuse")

PEOPLE = _words("""
    aunt baby boy brother captain child daughter doctor farmer father friend girl guard husband
    judge keeper king lady lord maid man master messenger mother neighbour neighbor officer priest
    prince princess prophet queen servant sister soldier son stranger uncle widow wife woman
""")

PLACE_PREPOSITIONS = _words("""
    above across along among at behind below beneath beside from in inside into near off on onto
    outside over through to toward towards under upon
""")
TIME_PREPOSITIONS = _words("after before during since till until")
