"""News: event coreference, dating, plot links, and the storyline that they give."""

from storystitch.plot.storyline import plan_storyline

__all__ = ["plan_storyline"]
