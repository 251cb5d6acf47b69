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

// create_episodes: An event is found through one of its mentions.
UNWIND $rows AS row
CREATE (episode:Storystitch:Episode)
SET episode = row.properties, episode.story = $story
WITH row, episode
UNWIND row.events AS key
MATCH (mention:Storystitch {key: key})-[:REFERS_TO]->(event:Storystitch)
USING INDEX SEEK mention:Storystitch(key)
CREATE (event)-[:PART_OF]->(episode)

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
