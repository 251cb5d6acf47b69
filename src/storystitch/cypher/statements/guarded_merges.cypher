// seed: Give each mention an event of its own.
UNWIND $rows AS row
MATCH (mention:Storystitch {key: row[0]}) USING INDEX SEEK mention:Storystitch(key)
CREATE (mention)-[:REFERS_TO]->(:Storystitch:Event {story: $story, rank: row[1]})
RETURN count(*) AS made

// connect: Create the NEXT edges that do not lower the rank. The caller counts them.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[:REFERS_TO]->(earlier:Storystitch)
USING INDEX SEEK a:Storystitch(key)
WITH row, earlier
MATCH (b:Storystitch {key: row[1]})-[:REFERS_TO]->(later:Storystitch)
USING INDEX SEEK b:Storystitch(key)
WITH earlier, later WHERE earlier.rank <= later.rank
CREATE (earlier)-[:NEXT]->(later)
RETURN count(*) AS made

// merge: Merge in turn each pair of events that no path separates, and return those merged.
// No edge lowers the rank, so a path between events of one rank never leaves that rank.
// The search starts from each successor, or a direct edge would hide a longer path.
UNWIND $rows AS row
WITH row ORDER BY row.position
CALL (row) {
  MATCH (a:Storystitch {key: row.a})-[:REFERS_TO]->(kept:Storystitch)
  USING INDEX SEEK a:Storystitch(key)
  WITH a, kept
  MATCH (b:Storystitch {key: row.b})-[:REFERS_TO]->(gone:Storystitch)
  USING INDEX SEEK b:Storystitch(key)
  WITH a, b, kept, gone
  WHERE kept.rank = gone.rank AND NOT EXISTS {
    UNWIND [[kept, gone], [gone, kept]] AS ends
    WITH ends[0] AS source, ends[1] AS target
    MATCH (source)-[:NEXT]->(next)
    WHERE next.rank = target.rank AND NOT ($neighbours AND next = target)
    WITH next, target
    MATCH path = shortestPath((next)-[:NEXT*0..]->(target))
    WHERE all(event IN nodes(path) WHERE event.rank = target.rank)
    RETURN path
  }
  CREATE (a)-[merged:MERGED_WITH]->(b)
  SET merged = row.properties, merged.position = row.position
  FOREACH (_ IN CASE WHEN kept <> gone THEN [1] ELSE [] END |
    FOREACH (mention IN [(mention)-[:REFERS_TO]->(gone) | mention] |
      CREATE (mention)-[:REFERS_TO]->(kept))
    FOREACH (earlier IN [(earlier)-[:NEXT]->(gone) WHERE earlier <> kept | earlier] |
      MERGE (earlier)-[:NEXT]->(kept))
    FOREACH (later IN [(gone)-[:NEXT]->(later) WHERE later <> kept | later] |
      MERGE (kept)-[:NEXT]->(later))
    FOREACH (edge IN [(gone)-[edge]-() | edge] | DELETE edge)
    REMOVE gone:Event
    SET gone:Discarded
  )
  RETURN row.position AS position
}
RETURN collect(position) AS merged

// path_between: One search from all the sources to all the targets, through two passing nodes.
CREATE (start:Storystitch), (finish:Storystitch)
WITH start, finish, COLLECT {
  UNWIND $sources AS key
  MATCH (mention:Storystitch {key: key})-[:REFERS_TO]->(event:Storystitch)
  USING INDEX SEEK mention:Storystitch(key)
  RETURN event
} AS sources, COLLECT {
  UNWIND $targets AS key
  MATCH (mention:Storystitch {key: key})-[:REFERS_TO]->(event:Storystitch)
  USING INDEX SEEK mention:Storystitch(key)
  RETURN event
} AS targets
FOREACH (source IN sources |
  FOREACH (next IN [(source)-[:NEXT]->(next:Storystitch) | next] | CREATE (start)-[:NEXT]->(next)))
FOREACH (target IN targets | CREATE (target)-[:NEXT]->(finish))
WITH start, finish, sources
OPTIONAL MATCH path = shortestPath((start)-[:NEXT*]->(finish))
WHERE all(event IN nodes(path) WHERE event:Storystitch)
WITH start, finish, sources, nodes(path)[1] AS second, nodes(path)[1..-1] AS rest
WITH start, finish, head([source IN sources WHERE (source)-[:NEXT]->(second)]) + rest AS events
WITH start, finish, [event IN coalesce(events, []) | [
  (mention:Storystitch)-[:REFERS_TO]->(event) |
  [mention.fragment, mention.passage, mention.start, mention.end]
]] AS events
DETACH DELETE start, finish
RETURN events
