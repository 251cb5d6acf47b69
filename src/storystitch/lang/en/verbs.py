"""Classes of verbs. Entries are lemmas."""

import re

from storystitch.lang.word_sets import word_map, word_set
from storystitch.model import Mode

REPORTING_VERBS = word_set("""
    announce answer ask assert declare exclaim explain inquire mention quoth rejoin remark reply
    report respond retort say speak state tell
""")
# These report speech only when some follows: "cried, 'Run!'" but not "cried all night".
SOMETIMES_REPORTING = word_set("""
    add call claim continue cry insist murmur mutter note observe shout whisper write yell
""")
# They carry another verb's tense or mood, or name a state rather than a happening.
HELPING_VERBS = word_set("be have let")
# Past tenses that the tagger often takes for something else, with their lemmas.
MISTAKEN_PASTS = word_map("""
    beat:beat bit:bite burst:burst cast:cast crept:creep cut:cut dug:dig fled:flee flung:fling
    hit:hit knelt:kneel leapt:leap sank:sink shut:shut slew:slay slid:slide smote:smite split:split
    sprang:spring spread:spread stung:sting swam:swim thrust:thrust tore:tear wept:weep
""")
ORDERING_VERBS = word_set("ask beg bid charge command forbid instruct order tell urge warn")
FORETELLING_VERBS = word_set(
    "dream expect foresee foretell predict promise prophesy swear threaten vow"
)
RECALLING_VERBS = word_set("recall recollect recount remember remind")
SUPPOSING_VERBS = word_set("desire fear hope imagine intend plan pretend suppose want wish")
NEGATING_VERBS = word_set("fail neglect refuse")
MODALS: dict[str, Mode] = {
    **dict.fromkeys(("will", "shall", "'ll", "wo", "would"), "foretold"),
    **dict.fromkeys(("must", "should"), "ordered"),
    **dict.fromkeys(("may", "might", "can"), "supposed"),
}
REGULAR_PAST = re.compile(r"[a-z]{3,}(?<!e)(?<!hundr)(?<!kindr)(?<!hatr)ed")
BARE_AUXILIARY = re.compile(
    r"am|are|be|been|being|is|was|were|do|does|did|had|has|have|having|can?|could|may|might|must"
    r"|shall|should|will|wo|would|['’](?:m|re|s|d|ve|ll)",
    re.IGNORECASE,
)
ATTRIBUTING_VERBS = word_set("""
    add admit allege argue believe claim confirm deny estimate fear insist note suggest testify
    tweet warn write
""")
HEDGING_VERBS = {"appear", "seem"}
HEDGING_PASSIVES = {"allege", "believe", "fear", "presume", "report", "rumour", "say", "think"}
FUTURE_AUXILIARIES = {"will", "shall", "'ll", "wo"}
LOOKS_AHEAD = {"due", "schedule", "expect", "set", "plan", "slate", "going", "hope", "intend"}
PUTS_OFF = {"adjourn", "postpone", "schedule", "set", "delay", "plan", "slate", "remand"}
APPOINTS = PUTS_OFF | {"reschedule", "defer", "extend", "forecast", "call", "bail", "put", "book"}
TIMETABLED = {"begin", "start", "open", "resume", "meet", "end", "expire", "close", "continue"}
"""In the present tense these tell of what is to come: "the trial begins on Monday"."""
AWAITED = {"due", "expect", "forecast", "likely", "plan"}
LASTING_VERBS = ("continue", "remain")
CAUSING_VERBS = {"cause", "force", "ignite", "prompt", "provoke", "spark", "trigger", "unleash"}
CAUSING_PHRASES = {("lead", "to"), ("result", "in"), ("contribute", "to")}
CAUSING_WITH_OFF = {"set", "touch"}
CAUSED_BY = {("result", "from"), ("result", "of"), ("stem", "from"), ("blame", "on")}
MOVING_VERBS = word_set("arrive bring come depart enter go leave reach return send")
NEED_A_COMPLEMENT = {"become", "bring", "get", "give", "make", "put", "see", "seem", "take"}
AUXILIARIES = re.compile(
    r"(?:\s+(?:is|are|was|were|be|been|has|have|had|did|do|does|will|shall|would|could|can|cannot"
    r"|may|must|not|never|also|all|then|soon|\w+ly))*\s+"
)
BEFALLS_PEOPLE = word_set("""
    arrest dead detain die displace evacuate hurt injure injured kill miss missing rescue trap wound
    wounded
""")
NOT_PAST = re.compile(r"|e?s|eth|\w*ing")  # What a verb has after its lemma.
DENYING_VERBS = {"deny"}
# To say these is to do something: they are news, and not only the way that news is told.
ANNOUNCING_VERBS = word_set("announce decide declare decree order proclaim pronounce rule")
# All that they say of an event is that it took place: "the storm struck".
TAKING_PLACE_VERBS = word_set("""
    arrive batter begin break come erupt happen hit jolt lash occur rattle rip rock shake start
    strike sweep take tear
""")
# They join a cause to its effect, and are no third happening.
LINKING_VERBS = CAUSING_VERBS | word_set("blame contribute follow lead result stem")
LEAVING_VERBS = word_set("bring leave send")  # They link too, where an event is their subject.
HARMING_VERBS = word_set("hurt injure kill wound")
