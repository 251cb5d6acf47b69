"""Ingesting, stitching and reading back."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from languages import tellings as translations

import storystitch
from database.support import snapshot, telling
from storystitch import DatabaseError, InputError, demo
from storystitch.support import limits

SENTENCES = [
    "The fox crept into the yard.",
    "A fox sneaked into the farmyard at night.",
    "The dog woke and barked.",
    "The hound did not bark.",
    "The farmer lit a lamp, opened the door and shouted.",
    "The farmer threw a boot at the fox.",
    "He flung his boot at it.",
    "The fox fled into the wood.",
    "Silence.",
    "The hens slept until dawn 🐔.",
]
TELLINGS = st.lists(
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=7), min_size=1, max_size=4
)
GIVEN = "(node:Fragment OR node:Passage OR node:Mention OR node:Time OR node:Correction)"


@settings(max_examples=30)
@given(TELLINGS, st.sampled_from([{}, {"threshold": 0.2}, {"method": "paper", "variant": "tfidf"}]))
def test_neo4j_gives_what_no_database_gives(db, tellings, options):
    fragments = [
        telling(name, *sentences) for name, sentences in zip("zaÉm", tellings, strict=False)
    ]
    expected = storystitch.stitch(fragments, **options)
    db.ingest("fox", fragments)
    try:
        assert db.stitch("fox", **options) == expected
        assert db.timeline("fox") == expected
        assert db.timeline("fox").to_dict() == expected.to_dict()
        assert db.check("fox") == []
    finally:
        db.remove("fox")


def test_news_comes_back_whole(db, story, reports):
    db.ingest(story, reports, kind="news")
    db.stitch(story)
    timeline = db.timeline(story)
    assert timeline == storystitch.stitch(reports, kind="news")
    assert db.check(story) == []

    def count(pattern):
        cypher = f"MATCH {pattern} WHERE a.story = $story RETURN count(*) AS n"
        return db.query(cypher, {"story": story})[0]["n"]

    events = timeline.events + timeline.unplaced
    mentions = [m for fragment in reports for _, m in fragment.mentions()]
    assert count("(a:Mention)-[:PLOT_LINK]->(:Mention)") == len(timeline.plot_links) > 0
    assert count("(a:Time)-[:TLINK]->()") == sum(len(m.report.time_links) for m in mentions) > 0
    assert count("(a:Event)-[:CAUSES]->()") == sum(len(e.development.causes) for e in events) > 0
    related = sum(len(e.development.related) for e in events)
    assert count("(a:Event)-[:RELATED]-()") == related > 0
    assert count("(a:Event {climax: true})") == sum(e.development.climax for e in events) > 0


def test_the_graph_is_that_of_the_contract(db, stitched):
    timeline, named = db.timeline(stitched), {"story": stitched}
    [row] = db.query(
        """
        MATCH (s:Story {story: $story, kind: 'narrative', format: 1})-[:STARTS_WITH]->(first:Event),
          (s)-[:ENDS_WITH]->(last:Event), path = (first)-[:THEN*]->(last)
        RETURN [e IN nodes(path) | [e.id, e.position]] AS events,
          [r IN relationships(path) | r.guessed] AS guessed,
          COUNT {
            (s)-[:HAS_FRAGMENT]->(:Fragment)-[:HAS_PASSAGE]->(:Passage)-[:HAS_MENTION]->(:Mention)
              -[:REFERS_TO]->(:Event)-[:PART_OF]->(:Episode)
          } AS mentions
        """,
        named,
    )
    assert row["events"] == [[event.id, n] for n, event in enumerate(timeline.events)]
    assert row["guessed"] == [event.guessed for event in timeline.events[1:]]
    assert row["mentions"] == sum(len(event.mentions) for event in timeline.events)
    assert not db.query(
        "MATCH (n {story: $story}) WHERE NOT n:Storystitch OR n.name IS NULL RETURN n", named
    )
    assert db.query(
        "MATCH (m:Mention {story: $story, fragment: 'baker', lemma: 'ring'}) "
        "RETURN m.agent AS agent, m.patient AS patient, m.negated AS negated",
        named,
    ) == [{"agent": "Wren", "patient": "the bell", "negated": False}]
    ours = (
        "SHOW INDEXES YIELD labelsOrTypes AS labels WHERE labels IS NOT NULL RETURN DISTINCT labels"
    )
    assert db.query(ours) == [{"labels": ["Storystitch"]}]


def test_the_same_input_again_changes_nothing(db, stitched, flood):
    identities = "MATCH (n {story: $story}) RETURN elementId(n) AS id ORDER BY id"
    before = snapshot(db, stitched), db.query(identities, {"story": stitched})
    done = db.ingest(stitched, storystitch.read(demo.files("narrative")))
    assert (done.added, done.replaced, len(done.unchanged), done.stale) == ([], [], 4, False)
    assert (snapshot(db, stitched), db.query(identities, {"story": stitched})) == before


def test_a_stitch_leaves_what_was_given_and_replaces_what_was_derived(db, story, flood):
    db.ingest(story, flood)
    given = snapshot(db, story, GIVEN)
    db.stitch(story)
    first = snapshot(db, story)
    db.stitch(story, method="paper", variant="tfidf")
    db.stitch(story)
    assert snapshot(db, story) == first
    db.ingest(story, [replace(f, passages=f.passages[:1]) for f in flood])
    db.ingest(story, flood)
    assert snapshot(db, story, GIVEN) == given


def test_an_added_fragment_leaves_the_old_timeline_with_a_warning(db, stitched, caplog):
    before = db.timeline(stitched)
    assert db.ingest(stitched, [telling("late", "Wren rang the bell.")]).stale
    assert db.timeline(stitched) == before
    assert "stale" in caplog.text and "late" in caplog.text
    assert (db.about(stitched).state, db.check(stitched)) == ("stale", [])
    db.remove(stitched, "late")
    assert db.about(stitched).state == "stitched"


@pytest.mark.parametrize("removed", [False, True])
def test_a_changed_fragment_makes_the_timeline_stale(db, stitched, flood, removed):
    now = flood[1:]
    if removed:
        db.remove(stitched, flood[0].name)
    else:
        now.append(telling(flood[0].name, "Wren rang the bell."))
        assert db.ingest(stitched, now).replaced == [flood[0].name]
    assert (db.about(stitched).state, db.check(stitched)) == ("stale", [])
    with pytest.raises(InputError, match=f"stale.*storystitch stitch {stitched}"):
        db.timeline(stitched)
    db.stitch(stitched)
    assert db.timeline(stitched) == storystitch.stitch(now)
    db.ingest(f"{stitched} anew", now)
    db.stitch(f"{stitched} anew")
    assert snapshot(db, stitched) == snapshot(db, f"{stitched} anew")


def test_removing_a_story_leaves_nothing_of_it_and_all_of_another(db, stitched, flood):
    db.ingest(f"{stitched}s", flood)
    other = snapshot(db, f"{stitched}s")
    db.remove(stitched)
    assert snapshot(db, stitched) == []
    assert snapshot(db, f"{stitched}s") == other
    with pytest.raises(InputError, match=f"Did you mean '{stitched}s'"):
        db.timeline(stitched)


def test_names_and_text_stay_text(db):
    story = "x'}) DETACH DELETE n // `\"$story\\u0027"
    fragments = [telling(story, f"She wrote {story} and left \0\x1b[2J.", "x" * 9000)]
    db.ingest(story, fragments)
    db.stitch(story)
    assert db.timeline(story) == storystitch.stitch(fragments)
    assert db.check(story) == []


@pytest.mark.parametrize(
    ("name", "fragments", "message"),
    [
        ("", [telling("a", "It rained.")], "name is one line"),
        ("two\nlines", [telling("a", "It rained.")], "name is one line"),
        ("\udcff", [telling("a", "It rained.")], "not valid Unicode"),
        ("bad", [], "nothing to ingest"),
        ("bad", [telling("a", "It rained.")] * 2, "Two fragments"),
        (
            "bad",
            [storystitch.Fragment("a", (storystitch.Passage("1", "Go."),) * 2)],
            "[Tt]wo passages",
        ),
    ],
)
def test_bad_input_writes_nothing(db, name, fragments, message):
    before = db.list()
    with pytest.raises(InputError, match=message):
        db.ingest(name, fragments)
    assert db.list() == before


def test_a_story_keeps_its_kind(db, story):
    db.ingest(story, [telling("a", "A ferry sank on Monday.")], kind="news")
    db.ingest(story, [telling("b", "Divers searched the wreck.")])
    assert db.stitch(story).kind == "news"
    with pytest.raises(InputError, match="news, not narrative"):
        db.ingest(story, [telling("c", "It rained.")], kind="narrative")


def test_limits_count_what_is_already_stored(db, story, flood, monkeypatch):
    db.ingest(story, flood)
    monkeypatch.setattr(limits, "FRAGMENTS", replace(limits.FRAGMENTS, most=4))
    with pytest.raises(InputError, match="fragment limit of 4"):
        db.ingest(story, [telling("fifth", "It rained.")])
    assert len(db.about(story).fragments) == 4


def test_a_newer_format_is_refused_and_left_alone(db, driver, stitched, flood):
    driver.execute_query("MATCH (s:Story {story: $story}) SET s.format = 2", story=stitched)
    before = snapshot(db, stitched)
    for command in (db.timeline, db.stitch, db.check, db.remove, lambda s: db.ingest(s, flood)):
        with pytest.raises(DatabaseError, match=r"format 2.*Upgrade"):
            command(stitched)
    assert snapshot(db, stitched) == before
    assert {story.name: story.state for story in db.list()}[stitched] == "newer format"


def test_a_callers_driver_is_used_and_left_open(driver, stitched, db):
    with storystitch.connect(driver) as own:
        assert own.timeline(stitched) == db.timeline(stitched)
    driver.verify_connectivity()


def test_a_story_in_several_languages_is_stored_as_it_was_planned(db, story):
    tellings = [translations.telling(code) for code in ("zh", "ru", "de", "en")]
    db.ingest(story, tellings)
    db.stitch(story)
    assert db.timeline(story).to_dict() == storystitch.stitch(tellings).to_dict()
    assert db.check(story) == []
    assert db.ingest(story, tellings).unchanged == ["zh", "ru", "de", "en"]
    asked = "MATCH (f:Fragment {story: $story}) RETURN f.language AS code ORDER BY code"
    assert [row["code"] for row in db.query(asked, {"story": story})] == ["de", "en", "ru", "zh"]
    assert db.explain(story, "zh:4", "de:4").verdict == "Merged."
    assert ("de:4", "zh:4") not in translations.pairs(db.unlink(story, "zh:4", "de:4"))
