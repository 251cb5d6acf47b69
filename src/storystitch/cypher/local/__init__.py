"""The Neo4j server that storystitch runs when the user names none."""
