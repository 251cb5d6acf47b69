// create_lines: Each with the passages that tell it.
UNWIND $rows AS row
CREATE (line:Storystitch:DigestLine)
SET line = row.properties, line.story = $story
WITH row, line
UNWIND row.tellings AS telling
MATCH (passage:Storystitch {key: telling.passage}) USING INDEX SEEK passage:Storystitch(key)
CREATE (line)-[link:TOLD_IN]->(passage)
SET link = telling.properties
