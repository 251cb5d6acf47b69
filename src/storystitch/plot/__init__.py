"""News: event coreference, dating, plot links, and the storyline that they give."""
