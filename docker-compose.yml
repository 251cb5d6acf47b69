# The same Neo4j that storystitch runs by itself. See docs/neo4j.md.
services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    ports:
      - "127.0.0.1:${NEO4J_BOLT_PORT:-7687}:7687"
      - "127.0.0.1:${NEO4J_HTTP_PORT:-7474}:7474"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 or more characters}"
      NEO4J_server_bolt_advertised__address: "127.0.0.1:${NEO4J_BOLT_PORT:-7687}"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://127.0.0.1:7474"]
      interval: 10s
      timeout: 5s
      retries: 6
      start_period: 60s

volumes:
  data:
