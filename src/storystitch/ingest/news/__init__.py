"""What a news article says: its events, when they happened, and on whose word."""

from storystitch.ingest.news.article import analyse_article, analyse_articles

__all__ = ["analyse_article", "analyse_articles"]
