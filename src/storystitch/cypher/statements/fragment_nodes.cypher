// create_fragments: Each row holds a node's properties.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
UNWIND $rows AS row
CREATE (story)-[:HAS_FRAGMENT]->(fragment:Storystitch:Fragment)
SET fragment = row, fragment.story = story.story

// arrange: Number the fragments as $positions does. Release 0.1.0 stored no positions.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
MATCH (story)-[:HAS_FRAGMENT]->(fragment:Storystitch)
SET fragment.position = $positions[fragment.name]

// create_passages: Each with its mentions.
UNWIND $rows AS row
MATCH (fragment:Storystitch {key: row.fragment}) USING INDEX SEEK fragment:Storystitch(key)
CREATE (fragment)-[:HAS_PASSAGE]->(passage:Storystitch:Passage)
SET passage = row.passage, passage.story = $story, passage.fragment = fragment.name
FOREACH (properties IN row.mentions |
  CREATE (passage)-[:HAS_MENTION]->(mention:Storystitch:Mention)
  SET mention = properties, mention.story = $story, mention.name = left(properties.text, 60),
    mention.fragment = passage.fragment, mention.passage = passage.id
)

// add_citations: Each row holds a passage's key and its citation.
UNWIND $rows AS row
MATCH (passage:Storystitch {key: row[0]}) USING INDEX SEEK passage:Storystitch(key)
SET passage.citation = row[1]

// set_locators: Each row holds a passage's properties.
MATCH (fragment:Storystitch {key: $of}) USING INDEX SEEK fragment:Storystitch(key)
SET fragment.digest = $digest
WITH fragment
UNWIND $rows AS row
MATCH (passage:Storystitch {key: row.key}) USING INDEX SEEK passage:Storystitch(key)
SET passage.locator = row.locator, passage.data = row.data

// chain_mentions: Each row holds the keys of one telling's mentions, in text order.
UNWIND $rows AS keys
UNWIND range(1, size(keys) - 1) AS i
MATCH (earlier:Storystitch {key: keys[i - 1]}) USING INDEX SEEK earlier:Storystitch(key)
MATCH (later:Storystitch {key: keys[i]}) USING INDEX SEEK later:Storystitch(key)
CREATE (earlier)-[:NEXT]->(later)

// create_times: A time belongs to the passage that gives it, or to the fragment that it dates.
UNWIND $rows AS row
MATCH (owner:Storystitch {key: row.owner}) USING INDEX SEEK owner:Storystitch(key)
CREATE (owner)-[:HAS_TIME]->(time:Storystitch:Time)
SET time = row.time, time.story = $story
WITH time, row
UNWIND row.links AS link
MATCH (mention:Storystitch {key: link.mention}) USING INDEX SEEK mention:Storystitch(key)
CREATE (time)-[:TLINK {type: link.type}]->(mention)

// discard_fragments: With their passages, mentions and times.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
WHERE (node:Fragment AND node.name IN $names) OR node.fragment IN $names
REMOVE node.key
SET node:Discarded

// read_fragment: One row, which the driver unpacks much faster than a row for each passage.
MATCH (fragment:Storystitch {key: $key}) USING INDEX SEEK fragment:Storystitch(key)
RETURN fragment.data AS data,
  COLLECT {
    MATCH (fragment)-[:HAS_PASSAGE]->(passage:Storystitch)
    RETURN [passage.data, passage.text, COLLECT {
      MATCH (passage)-[:HAS_MENTION]->(mention:Storystitch)
      RETURN mention.data ORDER BY mention.position
    }] ORDER BY passage.position
  } AS passages

// sizes: How much the story holds.
MATCH (story:Storystitch {key: $key})-[:HAS_FRAGMENT]->(fragment:Storystitch)
USING INDEX SEEK story:Storystitch(key)
RETURN count(fragment) AS fragments, sum(fragment.passages) AS passages,
  sum(fragment.mentions) AS mentions

// all_texts: The passages of every story.
MATCH (passage:Storystitch:Passage)
RETURN collect(passage.text)
