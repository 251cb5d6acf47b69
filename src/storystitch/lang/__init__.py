"""A package of data for each language: its word lists, its patterns and its spaCy model."""
