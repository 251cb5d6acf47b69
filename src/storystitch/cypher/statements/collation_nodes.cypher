// discard: The characters, differences, parallels and digest of a timeline that is otherwise kept.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
FOREACH (link IN [(node)-[link:PARALLEL|DIFFERS]->(:Storystitch) | link] | DELETE link)
WITH node WHERE node:Character OR node:DigestLine
REMOVE node:Character:DigestLine
SET node:Discarded

// create_characters: Each act is a mention's key and a role. The caller counts them.
UNWIND $rows AS row
CREATE (character:Storystitch:Character)
SET character = row.properties, character.story = $story
WITH row, character
UNWIND row.acts AS act
MATCH (mention:Storystitch {key: act[0]}) USING INDEX SEEK mention:Storystitch(key)
CREATE (mention)-[:INVOLVES {role: act[1]}]->(character)
RETURN count(*) AS made

// create_speakers: Each row is a character's position, and the keys of the passages that they speak.
MATCH (character:Storystitch {story: $story}) USING INDEX SEEK character:Storystitch(story)
WHERE character:Character
UNWIND [row IN $rows WHERE row[0] = character.position] AS row
UNWIND row[1] AS key
MATCH (passage:Storystitch {key: key}) USING INDEX SEEK passage:Storystitch(key)
CREATE (passage)-[:SPOKEN_BY]->(character)

// create_differences: Between passages.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row.a}) USING INDEX SEEK a:Storystitch(key)
MATCH (b:Storystitch {key: row.b}) USING INDEX SEEK b:Storystitch(key)
CREATE (a)-[link:DIFFERS]->(b)
SET link = row.properties

// mark_disputed: Say of every event whether a difference concerns it.
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event
WITH event, event.id IN $events AS disputed
WHERE event.disputed IS NULL OR event.disputed <> disputed
SET event.disputed = disputed

// read_characters: In order.
MATCH (character:Storystitch {story: $story}) USING INDEX SEEK character:Storystitch(story)
WHERE character:Character
WITH character ORDER BY character.position
RETURN collect(character.data) AS characters
