"""Stitch partial tellings of one story into one timeline, traced to the source words."""
