"""Words for people, animals and spirits. Entries are lemmas."""

import re

from storystitch.lang.word_sets import word_set

_MALE = word_set("""
    boy bridegroom brother duke emperor father fellow gentleman grandfather he him himself his
    husband king lad landlord lord man master monk mr nephew priest prince sir son uncle widower
    wizard youth
""")
_FEMALE = word_set("""
    aunt bride dame daughter duchess empress girl goddess godmother grandmother granny her herself
    lady landlady lass lassie madam maid maiden mamma miss mistress mother mrs ms niece nun princess
    queen she sister stepmother wench widow wife witch woman
""")
SEX = dict.fromkeys(_MALE, "he") | dict.fromkeys(_FEMALE, "she")
PLURAL_PRONOUNS = word_set("their them themselves they")
NEUTER_PRONOUNS = word_set("it its")
NARRATOR = word_set("i me mine my myself")

# A story's other nouns are sorted by their likeness to these lists.
ANIMALS = word_set("""
    ant ass bear bee bird bull calf cat cock cow crow deer dog donkey dove eagle fish fox frog goat
    goose hare hen horse lamb lion monkey mouse owl ox pig rabbit rat serpent sheep snake wolf
""")
BEINGS = (
    ANIMALS
    | {word for word in SEX if word not in word_set("he her herself him himself his she")}
    | word_set("""
    agent angel army baby baker butcher captain child clerk cook crew crowd demon devil disciple
    doctor dragon driver dwarf elder enemy fairy farmer fisherman friend ghost giant god governor
    guard guest host hunter innkeeper judge keeper lawyer mayor merchant messenger miller minister
    neighbour noble nurse officer official ogre owner parent passenger people pilot police president
    prisoner prophet robber sailor scribe servant shepherd soldier spokesman steward stranger
    student
    teacher thief traveller villager witness worker
""")
)
TANGIBLES = word_set("""
    arm bag ball basket bed blood boat body book bottle bread bridge cake car castle chair church
    city clothes coach coat cup door dress egg eye farm field finger fire flower foot forest fruit
    garden gate glass gold grave hair hand hat head hill hood house inn key kitchen knife leg letter
    mountain mouth palace ring river road rock room school sea ship shoe shop stair stick stone
    street sword table temple throne tooth town tree village wall water wheel window wine wood
""")
ABSTRACTIONS = word_set("""
    air answer authority beauty case country curiosity day death end evening faith fear glory
    heart heaven home honour hour idea job joy kind kingdom law life light love marriage matter
    mercy mind moment morning name news night nothing order part piece place power prayer question
    reason rest service side sign sin sleep soul sound story thing time trouble truth voice war way
    word work world year
""")
THINGS = TANGIBLES | ABSTRACTIONS
# These tell one sister or servant from another.
RANKS = word_set(
    "elder eldest fifth first fourth middle older oldest second third younger youngest"
)
VAGUE = word_set("""
    boy child daughter fellow gentleman girl king lady man master queen sister son wife woman
""")
INDEFINITES = word_set("a an another any each every no such")
NOBODY_IN_PARTICULAR = re.compile(
    r"(?:any|every|no|some)(?:body|one|thing)|none|ones?|(?:t')?others?|who\w+|\w+sel(?:f|ves)|yours"
    r"|behold|lo|alas|verily"  # The tagger takes old interjections for names.
)
WITHIN_A_WORD = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])|(?<=\w) o' (?:the )?(?=[A-Z])")
ABOUT_A_NOUN, ABOUT_AN_ADJECTIVE = "I saw the {}.", "It was {}."
FORMS_OF_ADDRESS = word_set("ma'am madam sir")
# Those of one set exclude each other.
DIRECTIONS = {
    word: number
    for number, words in enumerate(
        ("left right", "port starboard", "north south east west", "bow stern")
    )
    for word in words.split()
}
NAMING_VERBS = word_set("call christen name nickname surname")
