"""Word, OpenDocument and RTF, each read run by run into styled paragraphs."""
