// owners: Fragments, passages and mentions that do not belong to exactly one parent.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
WHERE (node:Fragment OR node:Passage OR node:Mention)
  AND COUNT {
    (:Storystitch {story: $story})-[:HAS_FRAGMENT|HAS_PASSAGE|HAS_MENTION]->(node)
  } <> 1
RETURN node.name AS name

// duplicates: Passages that are stored twice.
MATCH (passage:Storystitch {story: $story}) USING INDEX SEEK passage:Storystitch(story)
WHERE passage:Passage
WITH passage.fragment + '#' + passage.id AS name, count(*) AS copies WHERE copies > 1
RETURN name

// quotations: Mentions that are not the words at their place in the passage.
MATCH (passage:Storystitch {story: $story}) USING INDEX SEEK passage:Storystitch(story)
MATCH (passage)-[:HAS_MENTION]->(mention:Storystitch)
WITH passage, mention
WHERE CASE WHEN 0 <= mention.start <= mention.end
  THEN substring(passage.text, mention.start, mention.end - mention.start) <> mention.text
  ELSE true END
RETURN passage.id + '@' + mention.start AS name

// text-order: Fragments whose mentions do not form one NEXT chain in text order.
MATCH (mention:Storystitch {story: $story}) USING INDEX SEEK mention:Storystitch(story)
WHERE mention:Mention
WITH mention ORDER BY mention.position
WITH mention.fragment AS name, collect(mention) AS chain
UNWIND range(0, size(chain) - 1) AS i
WITH name, chain[i] AS mention, chain[i + 1..i + 2] AS expected
WHERE [(mention)-[:NEXT]->(next:Storystitch) | next] <> expected
RETURN DISTINCT name

// one-event: Stitched mentions that are not in exactly one event.
MATCH (mention:Storystitch {story: $story}) USING INDEX SEEK mention:Storystitch(story)
WHERE mention:Mention AND COUNT { (mention)-[:REFERS_TO]->(:Storystitch) }
  <> CASE WHEN mention.fragment IN $stitched THEN 1 ELSE 0 END
RETURN mention.passage + '@' + mention.start AS name

// no-empty-event: Events with no mention.
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event AND NOT (:Storystitch)-[:REFERS_TO]->(event)
RETURN event.name AS name

// acyclic: NEXT or THEN edges that do not raise the rank, as some edge of any cycle must.
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event
MATCH (event)-[:NEXT|THEN]->(later:Storystitch)
WHERE NOT coalesce(event.rank < later.rank, false)
RETURN event.name + ' -> ' + later.name AS name

// telling-order: Mentions that the timeline puts after the next in their text, and does not say so.
MATCH (mention:Storystitch {story: $story}) USING INDEX SEEK mention:Storystitch(story)
WHERE mention:Mention AND $in_order
MATCH (mention)-[:NEXT]->(next:Storystitch)
WITH mention, next
MATCH (mention)-[:REFERS_TO]->(event:Storystitch), (next)-[:REFERS_TO]->(later:Storystitch)
WHERE event.position > later.position
  AND none(one IN [mention, next] WHERE [one.fragment, one.passage] IN $moved)
RETURN mention.passage + '@' + mention.start AS name

// story-path: Events at which the story path is not one chain from start to end.
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event
WITH event,
  [(before:Storystitch)-[:THEN|STARTS_WITH]->(event) | coalesce(before.position, -1)] AS before,
  [(event)-[:THEN]->(after:Storystitch) | after.position]
    + [(story:Storystitch)-[:ENDS_WITH]->(event) | story.events] AS after
WHERE before + after <> CASE WHEN event.position IS NULL THEN []
  ELSE [event.position - 1, event.position + 1] END
RETURN event.name AS name

// event-count: Stories that have not as many events on their path as they record.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
WITH count(CASE WHEN node:Event THEN node.position END) AS found,
  sum(CASE WHEN node:Story THEN node.events END) AS recorded
WHERE found <> recorded
RETURN $story AS name

// episodes: Events that are not in the one episode that their place calls for.
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event
WITH event, [(event)-[:PART_OF]->(episode:Storystitch) | episode.position] AS own,
  head([(event)<-[:THEN]-()-[:PART_OF]->(episode:Storystitch) | episode.position]) AS previous
WHERE size(own) <> CASE WHEN event.position IS NULL THEN 0 ELSE 1 END
  OR NOT 0 <= own[0] - coalesce(previous, 0) <= 1
RETURN event.name AS name

// characters: Characters that have not as many roles in mentions as they record.
MATCH (character:Storystitch {story: $story}) USING INDEX SEEK character:Storystitch(story)
WHERE character:Character
  AND COUNT { (:Storystitch {story: $story})-[:INVOLVES]->(character) } <> character.roles
RETURN character.name AS name

// differences: Differences whose words are not in their passages.
MATCH (a:Storystitch {story: $story}) USING INDEX SEEK a:Storystitch(story)
MATCH (a)-[link:DIFFERS]->(b:Storystitch)
WHERE NOT coalesce(a.text CONTAINS link.words[0] AND b.text CONTAINS link.words[1], false)
RETURN DISTINCT a.id + ' and ' + b.id AS name

// agreement: Parallels that are not said to differ, though a difference lies between them.
MATCH (a:Storystitch {story: $story}) USING INDEX SEEK a:Storystitch(story)
MATCH (a)-[parallel:PARALLEL]->(b:Storystitch)
WHERE parallel.agreement <> 'differs' AND (a)-[:DIFFERS]-(b)
RETURN a.id + ' and ' + b.id AS name
