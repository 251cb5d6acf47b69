"""Transcripts: lines become cues, cues become turns, and the witnesses' turns become passages."""
