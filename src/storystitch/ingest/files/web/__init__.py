"""HTML: the article of a saved page, and the chapters of an EPUB."""
