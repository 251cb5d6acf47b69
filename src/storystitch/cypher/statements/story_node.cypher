// indexes: The names of our indexes that are ready for use.
SHOW INDEXES YIELD name, state
WHERE name IN ['storystitch_key', 'storystitch_story'] AND state = 'ONLINE'
RETURN name

// constrain_key: Stories and what the user gave are found by a key that is theirs alone.
CREATE CONSTRAINT storystitch_key IF NOT EXISTS FOR (node:Storystitch) REQUIRE node.key IS UNIQUE

// index_story: Everything else is found by its story.
CREATE INDEX storystitch_story IF NOT EXISTS FOR (node:Storystitch) ON (node.story)

// await_indexes: A new index fills in the background.
UNWIND ['storystitch_key', 'storystitch_story'] AS name
CALL db.awaitIndex(name)
RETURN name

// create: Make the story unless it exists.
MERGE (story:Storystitch {key: $key})
ON CREATE SET story:Story, story += $properties

// lock: Writing a property locks the story until the transaction ends, even if it is taken back.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
SET story.locked = true
REMOVE story.locked

// header: Read only after the lock is held.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
RETURN properties(story) AS story,
  COLLECT {
    MATCH (story)-[:HAS_FRAGMENT]->(fragment:Storystitch)
    RETURN [fragment.name, fragment.digest] ORDER BY fragment.position, fragment.name
  } AS fragments,
  COLLECT {
    MATCH (story)-[:HAS_CORRECTION]->(correction:Storystitch)
    RETURN correction.data ORDER BY correction.position
  } AS corrections

// peek: The timeline's own fields, with no lock, and no index needed.
MATCH (story:Storystitch {key: $key}) WHERE story.format <= $format
RETURN story.timeline AS timeline

// update: A null removes its property.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
SET story += $properties

// list: Every story, by name.
MATCH (story:Storystitch:Story)
RETURN story.name AS name, story.kind AS kind, story.format AS format, story.stale AS stale,
  story.method AS method, story.events AS events, story.episodes AS episodes,
  COLLECT {
    MATCH (story)-[:HAS_FRAGMENT]->(fragment:Storystitch)
    RETURN fragment.name ORDER BY fragment.position, fragment.name
  } AS fragments,
  COUNT { (story)-[:HAS_CORRECTION]->(:Storystitch) } AS corrections
ORDER BY name

// delete: The story and all that is ours in it.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
DETACH DELETE node

// discard_all: Keep only the Story node, whose lock others may be waiting for.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
WHERE NOT node:Story
REMOVE node.key
SET node:Discarded

// sweep: Delete the nodes marked as discarded.
// This comes last, since each node deleted slows every later index seek in the transaction.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
WHERE node:Discarded
DETACH DELETE node

// delete_corrections: They are few, so the list is replaced whole.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
MATCH (story)-[:HAS_CORRECTION]->(correction:Storystitch)
DETACH DELETE correction

// create_corrections: `position` is their age.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
UNWIND $rows AS row
CREATE (story)-[:HAS_CORRECTION]->(correction:Storystitch:Correction)
SET correction = row, correction.story = story.story
