"""What narratives and news share: passages as rows, the guarded event graph, and assembly."""
