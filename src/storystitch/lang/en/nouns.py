"""Nouns that name events, people and units. Entries are lemmas."""

import re

from storystitch.lang.word_sets import word_set

EVENT_NOUNS = word_set("""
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
PEOPLE = word_set("""
    aunt baby boy brother captain child daughter doctor farmer father friend girl guard husband
    judge keeper king lady lord maid man master messenger mother neighbour neighbor officer priest
    prince princess prophet queen servant sister soldier son stranger uncle widow wife woman
""")
PORTIONS = word_set("bit couple drop group heap kind lot number pair piece set sort")
DISTANCE = re.compile(r"\d ?(?:kilomet|km|mile)")
NEWS_EVENT_NOUNS = EVENT_NOUNS | word_set("cyclone derailment leak spill typhoon")
COUNTED_PEOPLE = word_set("""
    casualty child civilian death fatality life man more other passenger people person resident
    survivor victim villager woman worker
""")
LIVESTOCK = word_set("animal cattle chicken livestock poultry")
# These say where, or are too vague to compare.
NO_UNITS = {"dozen", "foot", "hundred", "kilometer", "kilometre", "km", "meter", "metre", "mile"}
UNITS = {"house": "home"}  # Two words for one unit.
# They take effect as they are made known, so the day of the announcement is theirs.
PUBLIC_ACTS = word_set("""
    agreement announcement ban ceasefire deal decision merger resignation ruling sentence
    settlement truce verdict
""")
CLOCK_MEASURE = "o'clock"
MEASURES = (  # What a translator may convert a number into.
    CLOCK_MEASURE,
    *sorted(
        word_set("""
            seconds minutes hours days weeks months years centuries inches feet yards cubits fathoms
            metres miles kilometres leagues ounces pounds kilograms tons gallons litres acres
            hectares dollars euros shillings shekels talents degrees dozen score hundred
            thousand million
        """)
    ),
)
