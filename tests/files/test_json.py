import json

import pytest

from storystitch.ingest.files import read
from storystitch.model import Fragment, Mention, Passage

ROWS = [
    {"fragment": "Keeper", "id": "1", "text": "It rose."},
    {"fragment": "Pilot", "id": "1", "text": "We sank."},
    {"fragment": "Keeper", "id": "2", "text": "It fell."},
]
NESTED = [
    {
        "name": name,
        "passages": [{"id": r["id"], "text": r["text"]} for r in ROWS if name in r.values()],
    }
    for name in ("Keeper", "Pilot")
]


def lines(*values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        lines(*ROWS),
        lines(*ROWS).replace("\n", "\r\n\r\n").encode("utf-16"),
        lines(*ROWS).replace('"1"', "1").replace("fragment", "Witness"),
        json.dumps(ROWS, indent=2),
        json.dumps({"rows": ROWS}),
        json.dumps({"format": 1, "fragments": NESTED}),
    ],
    ids=["lines", "windows", "synonyms", "list", "wrapped list", "exported timeline"],
)
def test_shapes_of_rows(rows, content, suffix):
    assert rows(f"t.{suffix}", content) == [
        ("Keeper", "1", "It rose."),
        ("Keeper", "2", "It fell."),
        ("Pilot", "1", "We sank."),
    ]


def test_a_row_is_one_unaltered_passage_with_offsets_in_code_points(save):
    text = " 🌊 Jose\u0301\xa0ran.\u2028He fell. "
    row = {"text": text, "date": "2 July 2013", "url": "http://example.org"}
    row["mentions"] = [{"start": 17, "end": 21}, {"start": 9.0, "end": "12"}]
    mentions = (Mention(9, 12, "ran"), Mention(17, 21, "fell"))
    passage = Passage("t:1", text, mentions, True, locator="line 1")
    assert read(save("t.jsonl", json.dumps(row, ensure_ascii=False))) == [
        Fragment("t", (passage,), "2013-07-02", "http://example.org", language="en")
    ]


def test_an_empty_list_of_mentions_still_replaces_detection(save):
    [fragment] = read(save("t.jsonl", lines({"text": "Oh.", "mentions": []}, {"text": "Ah."})))
    assert [passage.marked for passage in fragment.passages] == [True, False]


def test_a_numeric_id_stays_as_typed(rows):
    assert rows("t.jsonl", '{"id": 3.10, "text": "Oh."}') == [("t", "3.10", "Oh.")]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"fragment": "A", "text": "Oh."', "not valid JSON"),
        ('{"fragment": "A", "text": "Oh', "not valid JSON"),
        ("It rose.", "not valid JSON"),
        ("[1]", "must be an object"),
        ('{"fragment": "A", "words": "Oh."}', 'no "text"'),
        ('{"fragment": "A", "text": 5}', "must be text"),
        ('{"fragment": "A", "text": 5.5}', "must be text"),
        ('{"fragment": "A", "text": null}', "must be text"),
        ('{"fragment": ["A"], "text": "Oh."}', "must be text"),
        ('{"text": "Oh."}', '"fragment"'),
        ('{"fragment": "Keeper", "id": "1", "text": "Oh."}', "duplicate id"),
        ('{"fragment": "A", "text": "Oh \\ud83c."}', "half of a character"),
        ('{"fragment": "A", "text": "Oh.", "date": "soon"}', "not a date"),
        ('{"fragment": "A", "text": "Oh.", "mentions": [[0, 2]]}', "mentions must be"),
        ('{"fragment": "A", "text": "Oh.", "mentions": [{"start": 0.5, "end": 2}]}', "whole"),
        ('{"fragment": "A", "text": "Oh.", "mentions": [{"start": 1, "end": 9}]}', "1 to 9"),
        ('{"fragment": "A", "text": "Oh.", "mentions": [{"start": -2, "end": 2}]}', "-2 to 2"),
    ],
)
def test_a_bad_row_is_refused_by_line_and_cause(refusal, bad, cause):
    message = refusal("t.jsonl", f"{lines(ROWS[0])}\n{bad}\n{lines(ROWS[1])}")
    assert "line 3" in message
    assert cause in message


def test_collatex_witnesses(rows):
    witnesses = [
        {"id": "A", "content": "It rose. It fell."},
        {"id": "B", "tokens": [{"t": "We "}, {"t": "sank", "n": "sink"}, {"t": "."}]},
        {"id": 3, "tokens": [{"t": "We"}, {"t": "swam"}, {"t": "."}]},
    ]
    assert rows("t.json", json.dumps({"witnesses": witnesses})) == [
        ("A", "A:1", "It rose."),
        ("A", "A:2", "It fell."),
        ("B", "B:1", "We sank."),
        ("3", "3:1", "We swam."),
    ]


@pytest.mark.parametrize(
    ("witnesses", "cause"),
    [
        (["A"], "needs an id"),
        ([{"id": "A"}], "'A' is empty"),
        ([{"id": "A", "content": "Oh."}] * 2, "used twice"),
    ],
)
def test_bad_witnesses(refusal, witnesses, cause):
    assert cause in refusal("t.json", json.dumps({"witnesses": witnesses}))


def labelled(words, *frames):
    return {"words": words.split(), "verbs": [{"tags": tags.split()} for tags in frames]}


ROLES = [
    labelled(
        "Ann Roe gave Tom the oar at dawn .",
        "B-ARG0 I-ARG0 B-V B-ARG2 B-ARG1 I-ARG1 B-ARGM-TMP I-ARGM-TMP O",
    ),
    labelled(
        "She did n't wave to him .",
        "O B-V O O O O O",
        "B-ARG0 O B-ARGM-NEG B-V B-ARG2 I-ARG2 O",
    ),
]
CLUSTERS = {
    "document": [*ROLES[0]["words"], "\n", *ROLES[1]["words"]],
    "clusters": [[[0, 1], [10, 10]], [[3, 3], [15, 15]]],
}


@pytest.mark.parametrize("content", [lines(*ROLES), json.dumps(ROLES)])
def test_allennlp_roles_become_marked_mentions(save, content):
    [fragment] = read(save("t.json", content))
    first, second = fragment.passages
    assert (second.text, second.marked) == ("She didn't wave to him.", True)
    assert [(m.text, m.negated) for _, m in fragment.mentions()] == [
        ("gave", False),
        ("wave", True),
    ]
    assert [
        (role.label, first.text[role.start : role.end]) for role in first.mentions[0].roles
    ] == [
        ("agent", "Ann Roe"),
        ("recipient", "Tom"),
        ("patient", "the oar"),
        ("time", "at dawn"),
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"t.jsonl": lines(*ROLES, CLUSTERS)},
        {"t.jsonl": lines(*ROLES), "coref.json": lines(CLUSTERS)},
    ],
)
def test_allennlp_coreference_names_the_roles(save, files):
    [fragment] = read([save(name, content) for name, content in files.items()])
    [mention] = fragment.passages[1].mentions
    assert fragment.name == "t"
    assert [(r.text, r.referent) for r in mention.roles] == [("She", "Ann Roe"), ("to him", "Tom")]


def test_allennlp_coreference_alone_names_the_pronouns(save):
    [fragment] = read(save("t.json", lines(CLUSTERS)))
    passage = fragment.passages[1]
    assert not passage.marked
    assert [(passage.text[w.start : w.end], w.lemma) for w in passage.words] == [
        ("She", "Ann Roe"),
        ("him", "Tom"),
    ]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([labelled("It rose", "B-V")], "line 1: a verb has 1 tags for 2 words"),
        ([ROLES[0], ROWS[0]], "line 2: this is not AllenNLP's output"),
        ([{"document": ["Oh"], "clusters": [[[0, 4]]]}], "outside the 1 tokens"),
        ([ROLES[0], CLUSTERS], "not of the same words"),
    ],
)
def test_bad_predictions(refusal, values, cause):
    assert cause in refusal("t.jsonl", lines(*values))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.jsonl",
            '{"text": "No.", "speaker": "Ann", "question": "Was it lit?", "locator": "3:4"}\n'
            '{"text": "It was dark.", "speaker": null}',
        ),
        ("a.csv", "Speaker,Question,Locator,Text\nAnn,Was it lit?,3:4,No.\n,,,It was dark.\n"),
    ],
)
def test_a_row_may_have_a_speaker_a_question_and_a_locator(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    [fragment] = read(tmp_path / name)
    assert [(p.speaker, p.question, p.locator) for p in fragment.passages] == [
        ("Ann", "Was it lit?", "3:4"),
        (None, None, f"line {len(content.splitlines())}"),
    ]
