"""From any document's lines to its headings, verses and sentences, less what is not story."""
