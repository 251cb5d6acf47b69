"""Persistence: stories as nodes in Neo4j, their Cypher, and the local server."""
