"""What a news article says: its events, when they happened, and on whose word."""
