"""Scoring which passages, and which mentions in them, tell the same thing."""
