"""Aligning two tellings as whole sequences: each is read as a walk through the other."""
