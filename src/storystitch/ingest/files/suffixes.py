"""The input formats, each with its reader."""

# Readers are named, not imported, so that a format's library loads only when it is needed.
READERS = {
    "txt": "plain_text:read_text",
    "md": "plain_text:read_markdown",
    "docx": "word_processors.docx_reader:read_word",
    "odt": "word_processors.odt_reader:read_open_document",
    "rtf": "word_processors.rtf_reader:read_rich_text",
    "epub": "web.epub_reader:read_book",
    "pdf": "pdfs.pdf:read_pdf",
    "html": "web.web_page:read_web_page",
    "csv": "records.tables:read_table",
    "tsv": "records.tables:read_table",
    "xlsx": "records.tables:read_table",
    "json": "records.json_files:read_json",
    "jsonl": "records.json_files:read_json",
    "tei": "editions.tei:read_tei",
    "osis": "editions.osis:read_osis",
    "usfm": "editions.usfm:read_usfm",
    "usx": "editions.usfm:read_usx",
    "xml": "readers:_read_cat_xml",
    "srt": "transcripts.subtitles:read_subtitles",
    "vtt": "transcripts.subtitles:read_subtitles",
    "cha": "transcripts.talkbank:read_chat",
}
OTHER_SPELLINGS = {
    "text": "txt",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "fodt": "odt",
    "sfm": "usfm",
    "tab": "tsv",
    "ndjson": "jsonl",
}
FORMATS = tuple(READERS)
SUFFIXES = tuple(f".{name}" for name in (*READERS, *OTHER_SPELLINGS))
