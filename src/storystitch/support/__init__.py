"""Plumbing that knows nothing of stories' meaning: downloads, writes, limits, text and arrays."""
