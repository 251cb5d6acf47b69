// keep: It has neither our usual label nor a `story`, so that no query of a story finds it.
CREATE (removal:StorystitchRemoval)
SET removal = $properties, removal.of = $story

// list: Those of every story. They are few, and need no index.
MATCH (removal:StorystitchRemoval)
RETURN removal.of AS story, removal.what AS what, removal.fragments AS fragments,
  removal.corrections AS corrections
ORDER BY story, removal.position DESC

// list_own: Those of the story, the newest first.
MATCH (removal:StorystitchRemoval {of: $story})
RETURN removal.position AS position, removal.what AS what, removal.fragments AS fragments
ORDER BY position DESC

// take: Delete one, and return what it held.
MATCH (removal:StorystitchRemoval {of: $story, position: $position})
WITH removal, removal.format AS format, removal.data AS data
DELETE removal
RETURN format, data

// delete: For good.
MATCH (removal:StorystitchRemoval {of: $story}) WHERE removal.position IN $positions
DELETE removal
