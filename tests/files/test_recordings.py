"""Time-stamped text, chats, subtitles, Whisper's JSON and CHAT."""

import json

import pytest

CUES = [
    ("00:00:04", "A barge came down. It hit"),
    ("00:00:09", "the gate."),
    ("00:01:15", "It sank."),
]
READ = [
    (None, "00:00:04", None, "A barge came down."),
    (None, "00:00:04", None, "It hit the gate."),
    (None, "00:01:15", None, "It sank."),
]


def written(form, cues=CUES):
    return "".join(form.format(n=n, at=at, text=text) for n, (at, text) in enumerate(cues, 1))


@pytest.mark.parametrize(
    ("name", "opening", "form"),
    [
        ("a.txt", "", "[{at}] {text}\n"),
        ("a.txt", "Date: 3 May\n\n", "{at} - {text}\n\n"),
        ("a.txt", "", "{at}\n{text}\n"),
        ("a.txt", "", "[{at}.120 --> {at}.900]  {text}\n"),
        ("a.txt", "", "[{at}] {text} "),
        ("a.txt", "", "{n}\n{at},000 --> {at},900\n{text}\n\n"),
        ("a.srt", "", "{n}\n{at},000 --> {at},900\n<i>{text}</i>\n\n"),
        (
            "a.srt",
            "9\n00:00:01,000 --> 00:00:02,000\n[Music]\n\n",
            "{n}\n{at},000 --> {at},900\n{text}\n\n",
        ),
        ("a", "", "{n} \r\n{at},000 --> {at},900\r\n{text}\r\n\r\n"),
        ("a.vtt", "WEBVTT\n\nNOTE by Orr\n\n", "c{n}\n{at}.000 --> {at}.900 line:0\n{text}\n\n"),
    ],
)
def test_sentences_run_across_cues(said, name, opening, form):
    assert said(name, opening + written(form)) == READ


def test_whisper(said):
    segments = [
        {"start": s, "text": f" {t}"} for s, (_, t) in zip((4.2, 9, 75.0), CUES, strict=True)
    ]
    assert said("a.json", json.dumps({"text": "All of it.", "segments": segments})) == READ
    for segment in segments:
        segment["offsets"] = {"from": int(segment.pop("start") * 1000)}
    assert said("a.json", json.dumps({"transcription": segments})) == READ


INTERVIEW = [
    ("00:00:01", "Interviewer", "What did you see?"),
    ("00:00:04", "Ida Vane", "A barge hit"),
    ("00:00:09", "Ida Vane", "the gate & sank."),
]


@pytest.mark.parametrize(
    ("name", "opening", "form"),
    [
        ("a.txt", "", "[{0}] {1}: {2}\n"),
        ("a.txt", "", "{1} [{0}]: {2}\n"),
        ("a.txt", "", "{1} ({0}):\n{2}\n\n"),
        ("a.txt", "", "{1}  {0}\n{2}\n\n"),
        ("a.txt", "", "[{1}] {0}\n{2}\n\n"),
        ("a.txt", "", "{0} {1}\n{2}\n"),
        ("a.vtt", "WEBVTT\n\n", "{0}.000 --> {0}.900\n<v {1}>{2}</v>\n\n"),
        ("a.vtt", "WEBVTT\n\n", "{0}.000 --> {0}.900\n{1}: {2}\n\n"),
        ("a.json", '{"segments": [', '{{"start": 4, "speaker": "{1}", "text": "{2}"}},'),
    ],
)
def test_stamps_and_speakers(said, name, opening, form):
    text = opening + "".join(form.format(*cue) for cue in INTERVIEW)
    text = f"{text[:-1]}]}}" if name.endswith("json") else text
    assert said(name, text) == [
        ("Ida Vane", "00:00:04", "What did you see?", "A barge hit the gate & sank.")
    ]


@pytest.mark.parametrize(
    ("form", "stamp"),
    [
        ("[{0}] {1}: {2}\n", "19/04/2024, 23:41:07"),
        ("{0} - {1}: {2}\n", "4/19/24, 11:41 PM"),
        ("{0} {1}: {2}\n", "2024-04-19 23:41"),
        ("[{0}] <{1}> {2}\n", "23:41"),
        ("{1} — {0}\n{2}\n", "19/04/2024 23:41"),
    ],
)
def test_every_message_of_a_chat_is_kept(said, form, stamp):
    sent = [("Ida", "is it open?"), ("Jo", "it cracked"), ("Jo", "run"), ("Ida", "where to?")]
    text = "".join(form.format(stamp, *message) for message in sent)
    assert said("a.txt", text) == [(who, stamp, None, words) for who, words in sent]


def test_a_chat_loses_the_notices_of_its_service(said):
    text = (
        "19/04/2024, 23:40 - Ida added Jo\n19/04/2024, 23:41 - Jo: <Media omitted>\n"
        "19/04/2024, 23:42 - +44 7700 900123: it cracked\nall the way up\n"
        "19/04/2024, 23:43 - Jo: Note: run\n"
    )
    assert [(who, words) for who, _, _, words in said("a.txt", text)] == [
        ("+44 7700 900123", "it cracked"),
        ("+44 7700 900123", "all the way up"),
        ("Jo", "Note: run"),
    ]


@pytest.mark.parametrize(
    "ids", [("4:10", "4:11", "4:12"), ("14:12", "14:17", "14:22"), ("01:01", "01:02", "01:03")]
)
@pytest.mark.parametrize("form", ["{} It rose.\n", "[{}] It rose.\n"])
def test_verses_are_not_stamps(rows, form, ids):
    assert [id for _, id, _ in rows("a.txt", "".join(map(form.format, ids)))] == list(ids)


def test_scrolling_captions_say_each_line_once(texts):
    lines = ["A barge", "came down", "and hit", "the gate."]
    cues = [(f"00:00:0{n}", "\n".join(lines[max(n - 1, 0) : n + 1])) for n in range(4)]
    text = "WEBVTT\n\n" + written("{at}.000 --> {at}.900\n{text}\n\n", cues)
    assert texts("a.vtt", text) == ["A barge came down and hit the gate."]
    text = text.replace("\nA barge\n\n", "\n \nA<00:00:00.500><c> barge</c>\n\n")
    assert texts("a.vtt", text) == ["A barge came down and hit the gate."]


def test_captions_in_capitals_keep_their_words(texts):
    cues = [("00:00:01", "GET DOWN."), ("00:00:02", "- RUN. IT BROKE\n- GET DOWN.")]
    text = written("{n}\n{at},000 --> {at},900\n{text}\n\n", cues)
    assert texts("a.srt", text) == ["GET DOWN.", "RUN.", "IT BROKE", "GET DOWN."]


def test_unpunctuated_captions_are_cut_between_cues(said, caplog):
    line = "water kept coming over those gates all night long"
    cues = [(f"00:00:0{n}", line) for n in range(4)]
    passages = said("a.srt", written("{n}\n{at},000 --> {at},900\n{text}\n\n", cues))
    assert [(at, text) for _, at, _, text in passages] == cues
    assert caplog.text.count("no sentence ends") == 1


def test_chat_format(said):
    text = (
        "@UTF8\n@Begin\n@Participants:\tCHI Ida Target_Child, INV Investigator\n"
        "*INV:\twhat happened ?\n"
        "*CHI:\t&-um <the cat> [/] the cat goed [: went] up\n"
        "\tthe tree+house . \x1564000_66900\x15\n"
        "%com:\tpoints\n*CHI:\txxx .\n*CHI:\tthen it +...\n@End\n"
    )
    assert said("a.cha", text) == [
        ("Ida", "00:01:04", "what happened?", "the cat went up the tree house."),
        ("Ida", "utterance 4", None, "then it…"),
    ]
    assert said("a.cha", text.replace("\t", "    ")) == said("a.cha", text)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.srt", "It rose.", "not SubRip or WebVTT"),
        ("a.srt", written("{n}\n{at},000 --> {at},900\n{text}\n\n").replace("09,000", "9"), "1 of"),
        ("a.vtt", "WEBVTT\n", "is empty"),
        ("a.cha", "It rose.", "no CHAT utterance"),
        ("a.json", '{"segments": [{"text": "It rose."}]}', "segment 1: a segment must have"),
        ("a.json", '{"segments": [{"text": "It rose.", "start": 1e999}]}', "in seconds"),
    ],
)
def test_refusals_name_the_cause(refusal, name, content, cause):
    assert cause in refusal(name, content)
