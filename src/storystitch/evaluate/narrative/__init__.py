"""Scoring stitched narratives against gold labels."""
