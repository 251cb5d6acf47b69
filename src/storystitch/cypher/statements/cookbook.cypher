// path: The story path: every event in order, with its episode and its sources.
MATCH (story:Storystitch:Story {story: $story})-[:STARTS_WITH]->(first),
  (story)-[:ENDS_WITH]->(last)
MATCH path = shortestPath((first)-[:THEN*0..]->(last))
UNWIND nodes(path) AS event
MATCH (event)-[:PART_OF]->(episode)
WITH event, episode, COLLECT {
  MATCH (telling)-[:HAS_PASSAGE]->(told)-[:HAS_MENTION]->()-[:REFERS_TO]->(event)
  RETURN told ORDER BY telling.position, telling.name, told.position
} AS passages
RETURN event.position AS position, episode.title AS episode, event.label AS event,
  [told IN passages | told.fragment + '#' + told.id] AS sources,
  [told IN passages | coalesce(told.citation, told.id)] AS citations
ORDER BY position

// picture: The start of the story path as a graph, for Browser to draw.
MATCH (event:Storystitch:Event {story: $story}) WHERE event.position < 30
MATCH step = (:Storystitch)-[:STARTS_WITH|THEN]->(event)-[:PART_OF]->()
RETURN step

// unique: What only one telling has: passages with no parallel and no shared event.
MATCH (telling)-[:HAS_PASSAGE]->(passage:Storystitch:Passage {story: $story})
WHERE NOT passage.boilerplate AND NOT (passage)-[:PARALLEL]-() AND NOT EXISTS {
  (passage)-[:HAS_MENTION]->()-[:REFERS_TO]->(event) WHERE event.tellings > 1
}
WITH passage ORDER BY telling.position, telling.name, passage.position
RETURN passage.fragment AS fragment, passage.id AS passage, passage.text AS text,
  passage.locator AS locator, passage.question AS question

// agreed: What all agree on: the events that every telling has, and that none disputes.
MATCH (story:Storystitch:Story {story: $story})
WITH COUNT { (story)-[:HAS_FRAGMENT]->() } AS tellings
MATCH (event:Storystitch:Event {story: $story, tellings: tellings, disputed: false})
RETURN event.position AS position, event.label AS event, event.confidence AS confidence
ORDER BY position

// between: The events from passage `a` to passage `b`, each an id, FRAGMENT#ID or a citation.
MATCH (told:Storystitch:Passage {story: $story})-[:HAS_MENTION]->()-[:REFERS_TO]->(event)
WITH event,
  [told.id, told.fragment + '#' + told.id, told.fragment + ' ' + told.locator, told.citation] AS names
WITH collect(CASE WHEN $a IN names THEN event.position END) AS a,
  collect(CASE WHEN $b IN names THEN event.position END) AS b
WHERE size(a) > 0 AND size(b) > 0
UNWIND a + b AS position
WITH min(position) AS first, max(position) AS last
MATCH (event:Storystitch:Event {story: $story}) WHERE first <= event.position <= last
RETURN event.position AS position, event.label AS event, event.guessed AS guessed
ORDER BY position

// character: The events in which the character called `name` has a role, under any name.
// Whole words in any case, but not an owner: "miller" is not "the miller's daughter".
WITH "(?isU).*(?<![\\w-])\\Q" + replace(trim($name), "\\E", "\\E\\\\E\\Q")
  + "\\E(?![\\w-]|['’]s\\b).*" AS pattern
WITH pattern, COLLECT {
  MATCH (character:Storystitch:Character {story: $story})
  WHERE trim($name) <> '' AND any(called IN character.names WHERE called =~ pattern)
  RETURN character
} AS characters
MATCH (mention:Storystitch:Mention {story: $story})-[:REFERS_TO]->(event)
// A thing or a place is no character, and is looked for in the words that fill the roles.
UNWIND CASE size(characters)
  WHEN 0 THEN
    [role IN ['agent', 'patient', 'recipient', 'place', 'other'] WHERE mention[role] =~ pattern]
  ELSE [(mention)-[act:INVOLVES]->(who) WHERE who IN characters | act.role]
END AS role
WITH event, role ORDER BY role
RETURN event.position AS position, event.label AS event, collect(DISTINCT role) AS roles
ORDER BY position

// differences: Disagreements on fact, the weightiest first, with each side's words and sources.
MATCH (a:Storystitch:Passage {story: $story})-[link:DIFFERS]->(b)
UNWIND [0, 1] AS i
WITH link, link.sides[i] AS side, link.words[i] AS words, [a, b][i] AS told
MATCH (telling)-[:HAS_PASSAGE]->(told)
WITH link, side, words, coalesce(told.citation, told.id) AS source
ORDER BY telling.position, telling.name, told.position, words
WITH link.position AS position, link.kind AS kind, link.confidence AS confidence,
  link.confirmed AS confirmed, side,
  collect(DISTINCT words) AS words, collect(DISTINCT source) AS sources
ORDER BY side
RETURN position, kind, collect(words) AS words, collect(sources) AS sources, confidence, confirmed
ORDER BY position

// conflicts: Disagreements on order: parallel passages whose events could not be merged.
MATCH (a:Storystitch:Passage {story: $story})-[parallel:PARALLEL {conflict: true}]->(b)
RETURN a.fragment + '#' + a.id AS a, a.text AS a_text, b.fragment + '#' + b.id AS b,
  b.text AS b_text, parallel.confidence AS confidence,
  [told IN [a, b] | coalesce(told.citation, told.id)] AS citations
ORDER BY confidence DESC, a, b

// causes: What led, in news, to the events that have `word` as a mention or its lemma.
MATCH (mention:Storystitch:Mention {story: $story})-[:REFERS_TO]->(event)<-[:CAUSES]-(cause)
WHERE toLower($word) IN [toLower(mention.text), toLower(mention.lemma)]
WITH DISTINCT event, cause ORDER BY event.position, cause.position
RETURN event.label AS event, cause.label AS cause, cause.date AS date

// digest: The digest of a news story, in date order, with each line's outlets and sources.
MATCH (line:Storystitch:DigestLine {story: $story})-[link:TOLD_IN]->(told)
WITH line, link, told ORDER BY link.position
RETURN line.position AS position, line.date AS date, line.dating AS dating,
  line.prospective AS prospective, line.text AS statement,
  collect(DISTINCT link.outlet) AS outlets,
  collect(coalesce(told.citation, told.id)) AS sources
ORDER BY position
