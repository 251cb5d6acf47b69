// current: The stories that are stitched, and still have the fragments that a batch gave them.
MATCH (story:Storystitch:Story)
WHERE story.batch_fingerprint IS NOT NULL AND story.timeline IS NOT NULL AND NOT story.stale
WITH story, COLLECT {
  MATCH (story)-[:HAS_FRAGMENT]->(fragment:Storystitch) RETURN fragment.digest
} AS digests
WHERE all(digest IN story.batch_digests WHERE digest IN digests)
RETURN story.name, story.batch_fingerprint

// fragments: The names of those that came from the story's folder.
MATCH (story:Storystitch {key: $key}) USING INDEX SEEK story:Storystitch(key)
RETURN story.batch_fragments
