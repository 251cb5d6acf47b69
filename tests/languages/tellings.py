"""One short story, sentence for sentence, and a looser telling of it."""

from storystitch import Fragment, Passage

FERRY = {
    "en": "A ferryman lived by a wide river.|One night a stranger knocked at his door.|"
    "The ferryman rowed him across with twelve sheep.|A storm broke the oar.|"
    "The stranger paid with a golden ring.|In the morning the ferryman bought a new boat.",
    "de": "Ein Fährmann wohnte an einem breiten Fluss.|Eines Nachts klopfte ein Fremder an seine "
    "Tür.|Der Fährmann ruderte ihn mit zwölf Schafen hinüber.|Ein Sturm zerbrach das Ruder.|"
    "Der Fremde bezahlte mit einem goldenen Ring.|Am Morgen kaufte der Fährmann ein neues Boot.",
    "fr": "Un passeur vivait au bord d'une large rivière.|Une nuit, un étranger frappa à sa porte.|"
    "Le passeur le fit traverser avec douze moutons.|Une tempête brisa la rame.|"
    "L'étranger paya avec un anneau d'or.|Le matin, le passeur acheta un bateau neuf.",
    "ru": "У широкой реки жил перевозчик.|Однажды ночью в его дверь постучал незнакомец.|"
    "Перевозчик переправил его с двенадцатью овцами.|Буря сломала весло.|"
    "Незнакомец заплатил золотым кольцом.|Утром перевозчик купил новую лодку.",
    "zh": "一个船夫住在宽阔的河边。|一天夜里，一个陌生人敲他的门。|船夫把他和十二只羊渡过了河。|"
    "暴风雨折断了船桨。|陌生人用一枚金戒指付了钱。|早上，船夫买了一条新船。",
    "ar": "عاش ملاح قرب نهر واسع.|وذات ليلة طرق غريب بابه.|فعبر به الملاح النهر مع 12 خروفا.|"
    "وكسرت العاصفة المجداف.|ودفع الغريب خاتما من ذهب.|وفي الصباح اشترى الملاح قاربا جديدا.",
    "he": "סַפָּן גָּר לְיַד נָהָר רָחָב.|לַיְלָה אֶחָד דָּפַק זָר עַל דַּלְתּוֹ.|"
    "הַסַּפָּן הֶעֱבִיר אוֹתוֹ עִם 12 כְּבָשִׂים.|סְעָרָה שָׁבְרָה אֶת הַמָּשׁוֹט.|"
    "הַזָּר שִׁלֵּם בְּטַבַּעַת זָהָב.|בַּבֹּקֶר קָנָה הַסַּפָּן סִירָה חֲדָשָׁה.",
}
LOOSE_GERMAN = (
    "Es war einmal ein armer Mann, der Leute über den Strom setzte.|"
    "Spät am Abend pochte ein Unbekannter bei ihm an.|"
    "Mitten auf dem Wasser kam ein Unwetter auf, und das Ruder brach.|"
    "Zum Lohn gab ihm der Unbekannte einen Ring aus Gold.|"
    "Dafür erstand er anderntags einen neuen Kahn."
)


def telling(name, text=None, **more):
    lines = (text or FERRY[name]).split("|")
    return Fragment(
        name, tuple(Passage(f"{name}:{n}", one) for n, one in enumerate(lines, 1)), **more
    )


def saved(folder, *codes):
    for code in codes:
        (folder / f"{code}.txt").write_text(FERRY[code].replace("|", " "), encoding="utf-8")
    return [folder / f"{code}.txt" for code in codes]


def pairs(timeline):
    return {(one.a.passage, one.b.passage) for one in timeline.parallels}


def level(a, b):
    return {(f"{min(a, b)}:{n}", f"{max(a, b)}:{n}") for n in range(1, 7)}
