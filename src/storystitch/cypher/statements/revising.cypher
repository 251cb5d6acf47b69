// delete_links: Each row holds the keys of two passages or mentions. The caller counts them.
UNWIND $rows AS row
MATCH (a:Storystitch {key: row[0]})-[link]->(b:Storystitch) USING INDEX SEEK a:Storystitch(key)
WHERE type(link) = $type AND b.key = row[1]
DELETE link
RETURN count(*) AS deleted

// nodes: By its position, each has new properties, or false if it is to go. The caller counts them.
MATCH (node:Storystitch {story: $story}) USING INDEX SEEK node:Storystitch(story)
WHERE $label IN labels(node)
WITH node, $changes[toString(node.position)] AS change WHERE change IS NOT NULL
FOREACH (_ IN CASE WHEN change = false THEN [1] ELSE [] END |
  REMOVE node:Episode:Character:DigestLine
  SET node:Discarded)
FOREACH (properties IN CASE WHEN change = false THEN [] ELSE [change] END |
  SET node = properties, node.story = $story)
RETURN count(*) AS changed
