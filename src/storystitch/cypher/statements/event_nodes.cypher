// discard: Each row is the key of an event's first mention. The caller counts them.
UNWIND $rows AS key
MATCH (first:Storystitch {key: key})-[:REFERS_TO]->(event:Storystitch)
USING INDEX SEEK first:Storystitch(key)
FOREACH (merge IN [(event)<-[:REFERS_TO]-()-[merge:MERGED_WITH]->() | merge] | DELETE merge)
FOREACH (edge IN [(event)-[edge]-() | edge] | DELETE edge)
REMOVE event:Event
SET event:Discarded
RETURN count(*) AS discarded

// update: Each row holds the key of an event's first mention, and its changed properties.
UNWIND $rows AS row
MATCH (first:Storystitch {key: row[0]})-[:REFERS_TO]->(event:Storystitch)
USING INDEX SEEK first:Storystitch(key)
SET event += row[1]
RETURN count(*) AS updated

// renumber_merges: Each row holds the keys of two merged mentions, and the merge's position.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[merge:MERGED_WITH]->(b:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WHERE b.key = row[1]
SET merge.position = row[2]
RETURN count(*) AS updated

// disconnect: Delete an edge between two events, each found through one of its mentions.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[:REFERS_TO]->(one:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH row, one
MATCH (b:Storystitch {key: row[1]})-[:REFERS_TO]->(other:Storystitch)
USING INDEX SEEK b:Storystitch(key)
WITH one, other
MATCH (one)-[edge]->(other) WHERE type(edge) = $type
DELETE edge
RETURN count(*) AS deleted

// describe: Name each event that has exactly the planned mentions. The caller counts them.
UNWIND $rows AS row
MATCH (first:Storystitch {key: row.mentions[0]})-[:REFERS_TO]->(event:Storystitch)
USING INDEX SEEK first:Storystitch(key)
WITH row, event, [(mention)-[:REFERS_TO]->(event) | mention.key] AS found
WHERE size(found) = size(row.mentions) AND all(key IN found WHERE key IN row.mentions)
SET event += row.event
RETURN count(*) AS made

// create_then: A step of the story path. Each event is found through one of its mentions.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[:REFERS_TO]->(earlier:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH row, earlier
MATCH (b:Storystitch {key: row[1]})-[:REFERS_TO]->(later:Storystitch)
USING INDEX SEEK b:Storystitch(key)
CREATE (earlier)-[:THEN {guessed: row[2]}]->(later)

// create_causes: As create_then.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[:REFERS_TO]->(cause:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH row, cause
MATCH (b:Storystitch {key: row[1]})-[:REFERS_TO]->(effect:Storystitch)
USING INDEX SEEK b:Storystitch(key)
CREATE (cause)-[:CAUSES]->(effect)

// create_related: As create_then, once for each pair.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[:REFERS_TO]->(one:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH row, one
MATCH (b:Storystitch {key: row[1]})-[:REFERS_TO]->(other:Storystitch)
USING INDEX SEEK b:Storystitch(key)
CREATE (one)-[:RELATED]->(other)

// set_ends: Point the story at the events of the mentions $first and $last, or at none.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
FOREACH (edge IN [(story)-[edge:STARTS_WITH|ENDS_WITH]->() | edge] | DELETE edge)
WITH story
MATCH (a:Storystitch {key: $first})-[:REFERS_TO]->(first:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH story, first
MATCH (b:Storystitch {key: $last})-[:REFERS_TO]->(last:Storystitch)
USING INDEX SEEK b:Storystitch(key)
CREATE (story)-[:STARTS_WITH]->(first), (story)-[:ENDS_WITH]->(last)
