"""Speaker labels, questions and answers, and what must not be taken for them."""

import pytest
from files.documents import word_file

from storystitch.errors import InputError
from storystitch.ingest.files import read


@pytest.fixture
def said(said):
    """Blank the locators that merely count lines or paragraphs: `test_locators` has those."""

    def without_counts(*args, **options):
        return [
            (speaker, None if locator.startswith(("line", "paragraph")) else locator, *rest)
            for speaker, locator, *rest in said(*args, **options)
        ]

    return without_counts


ANSWERS = [
    (None, None, "Where was the barge?", "It lay at the lock."),
    (None, None, None, "I saw it drift."),
    (None, None, "Was it lit?", "No, sir."),
]


@pytest.mark.parametrize(
    "form",
    [
        "Q. {}\nA. {}\nQ. {}\nA. {}",
        "Q: {}\n\nA: {}\n\nQ: {}\n\nA: {}",
        "Q    {}\nA    {}\nQ    {}\nA    {}",
        "Question. {}\nAnswer. {}\nQuestion. {}\nAnswer. {}",
        "Q.--{} A.--{} Q. {} A. {}",
        "1. Q. {}\nA. {}\n2. Q. {}\nA. {}",
        "Q.\n{}\nA.\n{}\nQ.\n{}\nA.\n{}",
        "Q. (By Mr. Orr) {}\nA. {}\nBY MS. LANE:\nQ. {}\nA. {}",
        "Q. {}\nA. {}\nQ. {}\nMR. ORR: Objection. Leading.\nTHE COURT: Overruled.\nA. {}",
        "Q. {}\nA. {}\nQ. {}\nMR. ORR: He has said so twice.\nTHE WITNESS: {}",
        "Q. {}\nA. {}\n(A recess was taken\nuntil two.)\nTHE COURT: {}\nTHE WITNESS: {}",
    ],
)
def test_an_answer_keeps_its_question(said, form):
    words = (
        "Where was the barge?",
        "It lay at\nthe lock. I saw it drift.",
        "Was it lit?",
        "No, sir.",
    )
    assert said("a.txt", form.format(*words)) == ANSWERS


@pytest.mark.parametrize(
    ("examiner", "witness"),
    [
        ("Mr. ORR.", "Mrs. McVEY."),
        ("Senator ORR.", "Captain VAN DYKE."),
        ("Mr. Orr.", "Mr. Tull."),
        ("MS. ORR:", "MR. TULL:"),
        ("The CHAIRMAN.", "Dr. TULL."),
        ("INTERVIEWER:", "Édith Tull:"),
        ("I:", "Tull:"),
        ("Speaker 1:", "Speaker 2:"),
        ("Orr:", "Tull:"),
    ],
)
def test_whoever_only_asks_is_no_witness(said, examiner, witness):
    text = (
        f"{examiner} Where was the barge?\n\n{witness} It lay at the lock.\n\nI saw it drift.\n\n"
        f"{examiner} Was it lit?\n\n{witness} No, sir.\n"
    )
    assert said("a.txt", text) == [(witness[:-1], *rest) for _, *rest in ANSWERS]


def test_markdown_and_word(said):
    markdown = "**Q:** Where was the barge?\n\n**A:** It lay at the lock. I saw it drift.\n\n"
    assert said("a.md", f"# The lock\n\n{markdown}**Q:** Was it lit?\n\n**A:** No, sir.") == ANSWERS

    def fill(document):
        for line in "Q.\tWhere was the barge?", "A.\tIt lay at", "the lock. I saw it drift.":
            document.add_paragraph(line)
        document.add_paragraph("Q.\tWas it lit?\nA.\tNo, sir.")

    assert said("a.docx", word_file(fill)) == ANSWERS


def test_words_that_start_a_wrapped_line_are_no_labels(texts):
    text = (
        "Q When?\nA We left at ten\nA. M. with the mate.\nA Dutch tug passed. I hailed\n"
        "Mr. Tull. He waved.\nMr. Tull. That was his name.\nQ Who paid you?\nA By Mr. Orr."
    )
    assert texts("a.txt", text) == [
        "We left at ten A. M. with the mate.",
        "A Dutch tug passed.",
        "I hailed Mr. Tull.",
        "He waved.",
        "Mr. Tull.",
        "That was his name.",
        "By Mr. Orr.",
    ]


def test_a_title_in_capitals_ends_no_sentence(texts):
    text = "Q. WHO CAME?\nA. I SAW MR. TULL. HE RAN.\nQ. ALONE?\nA. YES."
    assert texts("a.txt", text) == ["I SAW MR. TULL.", "HE RAN.", "YES."]


HEARING = """\
Mr. ORR. Where was the barge?
Mr. TULL. It lay at the lock, and I watched it from the bank for some time.
Mr. ORR. Was it lit?
Senator PIKE. It was lit, I am told.
Mr. TULL. No, sir.
Senator PIKE. Thank you.
Mr. ORR. What did you hear, Mrs. Vane?
Mrs. VANE. I heard a horn, and then I heard the gates give way.
Mr. ORR. Thank you.
"""


def test_a_member_who_breaks_in_is_no_witness(said):
    assert {speaker for speaker, *_ in said("a.txt", HEARING)} == {"Mr. TULL", "Mrs. VANE"}


def test_a_file_is_split_by_witness(rows, caplog):
    assert {name for name, *_ in rows("a.txt", HEARING)} == {"a"}
    assert "several witnesses: Mr. TULL, Mrs. VANE" in caplog.text
    assert [row[:2] for row in rows("a.txt", HEARING, split_speakers=True)] == [
        ("Mr. TULL", "Mr. TULL:1"),
        ("Mr. TULL", "Mr. TULL:2"),
        ("Mrs. VANE", "Mrs. VANE:1"),
    ]


def test_namesakes_in_two_files_stay_apart(save):
    text = "Speaker 1: It rose.\nSpeaker 2: It fell.\n"
    fragments = read([save("a.txt", text), save("b.txt", text)], split_speakers=True)
    assert [f.name for f in fragments] == [
        "a/Speaker 1",
        "a/Speaker 2",
        "b/Speaker 1",
        "b/Speaker 2",
    ]


def test_the_user_may_name_the_witnesses(said, save):
    [(speaker, _, question, _)] = said("a.txt", HEARING, witnesses=["vane"])
    assert (speaker, question) == ("Mrs. VANE", "What did you hear, Mrs. Vane?")
    with pytest.raises(InputError, match=r"no speaker is called 'Vale'.*Mr\. TULL"):
        read(save("a.txt", HEARING), witnesses=["Vale"])


def test_an_inferred_interviewer_is_named_in_a_warning(texts, caplog):
    text = "Wolf: Where to?\nGirl: To the mill.\nWolf: Which way?\nGirl: By the pines."
    assert texts("a.txt", text) == ["To the mill.", "By the pines."]
    assert "kept only as questions: Wolf" in caplog.text
    assert len(texts("a.txt", text, witnesses=["Wolf", "Girl"])) == 4


def test_the_oath_names_the_witness(said):
    text = """\
IN THE HARBOUR COURT
Mr. Orr appeared for the owners.

JONAS TULL,
having been first duly sworn, testified as follows:

DIRECT EXAMINATION
BY MR. ORR:
Q. Was it lit?
A. No. I was sworn at for saying so.
(Witness excused.)

TESTIMONY OF IDA VANE

The witness, being duly sworn, said:
Q. Was it lit?
A. Yes.
(Whereupon the hearing was concluded.)
I certify that this is a true record.
"""
    assert said("a.txt", text) == [
        ("JONAS TULL", None, "Was it lit?", "No."),
        ("JONAS TULL", None, None, "I was sworn at for saying so."),
        ("IDA VANE", None, "Was it lit?", "Yes."),
    ]


def test_an_oral_history_loses_its_credits_and_no_turn(said):
    text = (
        "Date: 3 May 1971\nInterviewer: Una Orr\nInterviewee: Jonas Tull\n\n"
        "Interviewer: And then\n\nTull: I ran\n\nTHE LOCK GAVE WAY\n\nTull: Help Me\n\n"
        "Interviewer: Mm-hm.\n\nTull: They came."
    )
    assert said("a.txt", text) == [
        ("Tull", None, "And then", "I ran"),
        ("Tull", None, None, "Help Me"),
        ("Tull", None, None, "They came."),
    ]


def test_leading_questions_need_no_question_mark(texts):
    text = (
        "Senator PIKE. You were on duty.\nMr. TULL. No, sir.\nSenator PIKE. The mate was.\n"
        "Mr. TULL. Yes, sir.\nSenator PIKE. He rang.\nMr. TULL. He did. Who would not? I would."
    )
    assert texts("a.txt", text) == [
        "No, sir.",
        "Yes, sir.",
        "He did.",
        "Who would not?",
        "I would.",
    ]


def test_an_introduction_is_nobodys_words(said):
    text = (
        "Ida Vane, interviewed\non 4 May 1988\n\nShe kept the lock.\n\nUO: When was it?\n\n"
        "IV: On a Sunday. [laughs] We were out.\n\nUO: Why?\n\nIV: For chapel."
    )
    assert [(speaker, words) for speaker, _, _, words in said("a.txt", text)] == [
        (None, "She kept the lock."),
        ("IV", "On a Sunday."),
        ("IV", "We were out."),
        ("IV", "For chapel."),
    ]


def test_a_second_oath_changes_the_speaker_wherever_it_stands(said):
    text = (
        "IDA VANE, sworn.\nQ. Lit?\nA. Yes.\nTHE CLERK: Next\nWhereupon, JONAS TULL,\n"
        "was called as a witness and said:\nQ. Lit?\nA. No."
    )
    assert [speaker for speaker, *_ in said("a.txt", text)] == ["IDA VANE", "JONAS TULL"]


@pytest.mark.parametrize(
    ("table", "speaker", "locator"),
    [
        ("speaker,time,text\nInterviewer,0:01,Was it lit?\nIda,0:04,No.", "Ida", "0:04"),
        ("speaker,text\nQ.,Was it lit?\nA.,No.", None, None),
        ("question,answer\nWas it lit?,No.", None, None),
    ],
)
def test_a_transcript_in_a_table(said, table, speaker, locator):
    assert said("a.csv", table) == [(speaker, locator, "Was it lit?", "No.")]


def test_where_nobody_examines_every_speaker_is_read(said):
    assert said("a.txt", "MS. VANE: The gate fell.\nMR. TULL: I rang the bell.") == [
        ("MS. VANE", None, None, "The gate fell."),
        ("MR. TULL", None, None, "I rang the bell."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The fox came to the well.\n\nFox: Is it deep?\n\nGoat: It is sweet.\n\n"
        "Fox: Then stay.\n\nThe fox climbed out.\n\nThe goat stayed.\n\nMoral: Look first.",
        "She asked, 'Who is there?'\nHe said: Nobody.\nThen She Said: Come in.\nHe said: No.",
        "Monday: We sailed.\nTuesday: We struck.\nMonday: We were found.",
        "We took three things.\nA. A rope.\nB. A lamp.\nC. A knife.",
        "Q: Where was the barge?\n\nAt the lock.\n\nQ: Was it lit?\n\nIt was not.",
        "HULL: A barge sank on Monday.\n\nNobody was hurt.\n\nUPDATE: It was raised.",
        "The first to come was\nMr. Tull. He ran to\nMr. Tull. Both wept.",
        "Open: Opens the gate.\nIt takes a key.\nIt may fail.\nReturns: Nothing.\n"
        "Shut: Shuts it.\nIt takes no key.\nIt never fails.\nReturns: Nothing.",
        "7:30 a.m. We sailed.\n9:05 a.m. We struck.",
    ],
)
def test_prose_is_not_taken_for_a_transcript(said, text):
    passages = said("a.txt", text)
    assert passages == said("a.txt", text, prose=True)
    assert {passage[:3] for passage in passages} == {(None, None, None)}


def test_a_transcript_can_be_read_as_prose(texts):
    text = "Ann: It rose.\nBo: It fell.\nAnn: It sank."
    assert texts("a.txt", text, prose=True) == text.splitlines()


def test_speech_with_no_punctuation_is_cut_with_a_warning(texts, caplog):
    parts = [
        "so the barge came down the cut with no lamp on it",
        "and then it swung across the stream and hit the gate",
        "but the keeper was asleep in his hut the whole time",
    ]
    assert texts("a.txt", " ".join(parts)) == parts
    assert "line 1: the text has no sentence ends" in caplog.text
    assert [len(text.split()) for text in texts("a.txt", "on " * 100)] == [25] * 4
    assert len(texts("a.txt", f"{' '.join(parts)}.")) == 1


def test_old_minutes_of_evidence_are_cited_by_the_number_of_the_question(said):
    text = (
        "JONAS TULL, Sworn.\nExamined by the SOLICITOR-GENERAL.\n\n"
        "41. Were you on watch? - Yes.\n\n"
        "42. What did you\nsee?—A barge came\ndown. I rang.\n\n"
        "43. (The Commissioner.) How far off? -\nHalf a mile."
    )
    assert said("a.txt", text) == [
        ("JONAS TULL", "Q41", "Were you on watch?", "Yes."),
        ("JONAS TULL", "Q42", "What did you see?", "A barge came down."),
        ("JONAS TULL", "Q42", None, "I rang."),
        ("JONAS TULL", "Q43", "How far off?", "Half a mile."),
    ]


def test_numbered_verses_with_one_dash_after_a_question_stay_verses(texts):
    verses = ["Who comes? - The miller.", "He knocked.", "Nobody came."]
    assert texts("a.txt", "\n".join(f"{n}. {x}" for n, x in enumerate(verses, 1))) == verses


def test_each_line_may_have_its_page_before_its_number(said):
    text = "12:24 Q. Where?\n12:25 A. At the\n13:1 lock.\n13:2\n13:3 Q. Alone?\n13:4 A. No."
    assert said("a.txt", text) == [
        (None, "12:25–13:1", "Where?", "At the lock."),
        (None, "13:4", "Alone?", "No."),
    ]


def test_an_inquiry_swears_its_witnesses_in_brackets(said):
    lines = ["MR JONAS TULL (sworn)", "Questions by MR ORR", "Q. Lit?", "A. Yes."]
    lines += ["MS IDA VANE (affirmed)", "Cross-examined by MR ORR", "Q. Lit?", "A. No."]
    lines += ["Further questions from THE CHAIRMAN", "Q. Sure?", "A. Quite."]
    text = "\n".join(f"{n} {line}" for n, line in enumerate(lines, 1))
    assert [(speaker, words) for speaker, _, _, words in said("a.txt", text)] == [
        ("MR JONAS TULL", "Yes."),
        ("MS IDA VANE", "No."),
        ("MS IDA VANE", "Quite."),
    ]


def test_neither_the_police_nor_a_solicitor_give_evidence(said):
    text = (
        "DC ORR: Where were you?\nTULL: At the lock.\nDS PIKE: You opened it, didn't you.\n"
        "TULL: I never did.\nSOLICITOR: He has answered.\nDC ORR: Who did?\nTULL: The mate."
    )
    assert said("a.txt", text) == [
        ("TULL", None, "Where were you?", "At the lock."),
        ("TULL", None, "You opened it, didn't you.", "I never did."),
        ("TULL", None, "Who did?", "The mate."),
    ]
