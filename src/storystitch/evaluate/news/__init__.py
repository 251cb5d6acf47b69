"""Scoring the news pipeline on the Event StoryLine Corpus and ECB+."""
