// discard_nodes: The events, episodes, characters and digest lines of the last stitch.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
WHERE node:Event OR node:Episode OR node:Character OR node:DigestLine
FOREACH (edge IN [(node)<-[edge:REFERS_TO|STARTS_WITH|ENDS_WITH]-() | edge] | DELETE edge)
REMOVE node:Event:Episode:Character:DigestLine
SET node:Discarded

// delete_links: What the last stitch drew between passages and between mentions.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
MATCH (node)-[link:PARALLEL|MERGED_WITH|PLOT_LINK|DIFFERS]->(:Storystitch)
DELETE link

// describe_events: Name each event that has exactly the planned mentions. The caller counts them.
UNWIND $rows AS row
MATCH (first:Storystitch {key: row.mentions[0]})-[:REFERS_TO]->(event:Storystitch)
USING INDEX SEEK first:Storystitch(key)
WITH row, event, [(mention)-[:REFERS_TO]->(event) | mention.key] AS found
WHERE size(found) = size(row.mentions) AND all(key IN found WHERE key IN row.mentions)
SET event += row.event, event.name = left(row.event.label, 60)
RETURN count(*) AS made

// create_episodes: An event is found through one of its mentions.
UNWIND $rows AS row
CREATE (episode:Storystitch:Episode)
SET episode = row.episode, episode.story = $story, episode.name = left(row.episode.title, 60)
WITH row, episode
UNWIND row.events AS key
MATCH (mention:Storystitch {key: key})-[:REFERS_TO]->(event:Storystitch)
USING INDEX SEEK mention:Storystitch(key)
CREATE (event)-[:PART_OF]->(episode)

// create_path: Chain the events that have a position.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
WITH story
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event AND event.position IS NOT NULL
WITH story, event ORDER BY event.position
WITH story, collect(event) AS path
WITH story, path, head(path) AS first, last(path) AS last
CREATE (story)-[:STARTS_WITH]->(first), (story)-[:ENDS_WITH]->(last)
WITH path
UNWIND range(1, size(path) - 1) AS i
WITH path[i - 1] AS earlier, path[i] AS later
CREATE (earlier)-[:THEN {guessed: later.guessed}]->(later)

// create_parallels: Between passages.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row.a}) USING INDEX SEEK a:Storystitch(key)
MATCH (b:Storystitch {key: row.b}) USING INDEX SEEK b:Storystitch(key)
CREATE (a)-[link:PARALLEL]->(b)
SET link = row.properties
RETURN count(*) AS made

// create_plot_links: Between mentions.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row.a}) USING INDEX SEEK a:Storystitch(key)
MATCH (b:Storystitch {key: row.b}) USING INDEX SEEK b:Storystitch(key)
CREATE (a)-[link:PLOT_LINK]->(b)
SET link = row.properties
RETURN count(*) AS made

// create_causes: Between events, each found through one of its mentions.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[:REFERS_TO]->(cause:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH row, cause
MATCH (b:Storystitch {key: row[1]})-[:REFERS_TO]->(effect:Storystitch)
USING INDEX SEEK b:Storystitch(key)
CREATE (cause)-[:CAUSES]->(effect)

// create_related: As create_causes, once for each pair.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[:REFERS_TO]->(one:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH row, one
MATCH (b:Storystitch {key: row[1]})-[:REFERS_TO]->(other:Storystitch)
USING INDEX SEEK b:Storystitch(key)
CREATE (one)-[:RELATED]->(other)

// read_order: Every NEXT edge between events, and how many edges of either kind fail to rise.
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event
MATCH (event)-[edge:NEXT|THEN]->(later:Storystitch)
RETURN collect(CASE type(edge) WHEN 'NEXT' THEN [event.id, later.id] END) AS edges,
  count(CASE WHEN later.rank <= event.rank THEN 1 END) AS backward

// read_path: Walk the story path from its start.
MATCH (story:Storystitch {key: $key})-[:STARTS_WITH]->(first:Storystitch)
USING INDEX SEEK story:Storystitch(key)
WITH story, first
MATCH (story)-[:ENDS_WITH]->(last:Storystitch)
WITH first, last
MATCH path = shortestPath((first)-[:THEN*0..]->(last))
UNWIND nodes(path) AS event
RETURN collect([
  event.data, event.label, [(mention:Storystitch)-[:REFERS_TO]->(event) | mention.key],
  head([(event)-[:PART_OF]->(episode:Storystitch) | episode.position])
]) AS events

// read_unplaced: The events that are not on the path.
MATCH (event:Storystitch {story: $story}) USING INDEX SEEK event:Storystitch(story)
WHERE event:Event AND event.position IS NULL
RETURN collect([
  event.data, event.label, [(mention:Storystitch)-[:REFERS_TO]->(event) | mention.key]
]) AS events

// read_episodes: In order.
MATCH (episode:Storystitch {story: $story}) USING INDEX SEEK episode:Storystitch(story)
WHERE episode:Episode
WITH episode ORDER BY episode.position
RETURN collect([episode.position, episode.data, episode.title]) AS episodes

// read_links: Each kind in its order. Of a difference's edges, only one has data.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
MATCH (node)-[link:PARALLEL|MERGED_WITH|PLOT_LINK|DIFFERS]->(:Storystitch)
WITH link ORDER BY link.position
RETURN type(link) AS type, collect(link.data) AS links
