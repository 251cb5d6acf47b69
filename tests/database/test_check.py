"""Each of the checks notices the damage that it is there for."""

import pytest

from database.support import locked
from storystitch import DatabaseError
from storystitch.cypher import checks, story_node
from storystitch.cypher.statements import sections

EVENT = "MATCH (e:Event {story: $story, position: 3})"
MENTION = "MATCH (m:Mention {story: $story, fragment: 'baker', position: 2})"
PARALLEL = "MATCH (a {story: $story})-[p:PARALLEL {position: 0}]->(b)"
DAMAGE = {
    "owners": f"{MENTION}<-[r:HAS_MENTION]-() DELETE r",
    "duplicates": "MATCH (p:Passage {story: $story, fragment: 'baker'}) SET p.id = 'same'",
    "quotations": f"{MENTION} SET m.start = m.start + 1",
    "text-order": f"{MENTION}-[r:NEXT]->() DELETE r",
    "one-event": f"{MENTION} {EVENT} CREATE (m)-[:REFERS_TO]->(e)",
    "no-empty-event": f"{EVENT}<-[r:REFERS_TO]-() DELETE r",
    "acyclic": f"{EVENT}-[:NEXT]->()-[:NEXT]->(later) CREATE (later)-[:NEXT]->(e)",
    "telling-order": f"{MENTION}-[:REFERS_TO]->(e) SET e.position = 9999",
    "story-path": f"{EVENT}-[r:THEN]->() DELETE r",
    "event-count": "MATCH (e:Event {story: $story}) DETACH DELETE e",
    "episodes": f"{EVENT}-[r:PART_OF]->() DELETE r",
    "characters": "CREATE (:Storystitch:Character {story: $story, name: 'Nobody', roles: 1})",
    "differences": f"{PARALLEL} CREATE (a)-[:DIFFERS {{words: [a.text, 'unsaid']}}]->(b)",
    "agreement": f"{PARALLEL} SET p.agreement = 'agrees' CREATE (b)-[:DIFFERS]->(a)",
}


@pytest.fixture(scope="module")
def sound(db, flood):
    db.ingest("sound", flood)
    db.stitch("sound")
    assert db.check("sound") == []
    return "sound"


@pytest.mark.parametrize("check", sections("checks"))
def test_damage_is_found(driver, sound, check):
    with locked(driver, sound) as tx:
        tx.neo4j.run(DAMAGE[check], story=sound).consume()
        assert check in [found.check for found in checks.violations(tx, story_node.lock(tx))]


def test_a_damaged_timeline_is_reported_and_mended_by_a_stitch(db, driver, cli, stitched):
    whole = db.timeline(stitched)
    driver.execute_query(DAMAGE["story-path"], story=stitched)
    outcome = cli("check", stitched)
    assert outcome.status == 1
    assert "story path is not one chain" in outcome.out
    with pytest.raises(DatabaseError, match="changed from outside"):
        db.timeline(stitched)
    db.stitch(stitched)
    assert db.timeline(stitched) == whole
    assert cli("check", stitched).status == 0
