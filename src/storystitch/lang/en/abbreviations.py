"""Titles, and the other abbreviations whose full stop may not end a sentence."""

from storystitch.lang.word_sets import word_set

_COURTESY = word_set("Mr Mrs Ms Dr Prof")
TITLES = {title.lower() for title in _COURTESY} | word_set("miss doctor sir king queen president")
BEFORE_A_NAME = _COURTESY | word_set(
    "Mx Messrs Mme Mlle Drs Rev Fr Hon Pres Gov Sen Rep Gen Col Maj Capt Cpt Lt Sgt Cpl Pvt Adm "
    "Cmdr Brig Det Insp Supt Atty Mt Ft e.g i.e cf viz vs v"
)
# A full stop that follows neither an initial nor a title such as "Dr." or "Mrs."
FULL_STOP = r"(?<!\b[A-Za-z])(?<!\b[A-Z][a-z])(?<!Mrs)\.(?!\d)"
BEFORE_A_NUMBER = word_set(
    "no nos p pp vol vols ch chap fig figs art sec vv ca c approx est jan feb mar apr jun jul aug "
    "sep sept oct nov dec ex exod lev num deut ps isa jer matt mk lk jn rom cor rs"
)
MAY_END_A_SENTENCE = word_set(
    "St Jr Sr Esq Inc Ltd Co Corp Bros Ave Blvd Rd Dept Univ Calif Fla Mass Mich Ariz Colo Conn "
    "Okla Tenn Wash Ill Pa Va Ga Ky La Md Mo Ala Minn Wis Ind Ore Nev etc al ft lb lbs oz"
)
