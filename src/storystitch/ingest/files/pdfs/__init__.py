"""The text layer of a PDF: glyphs become lines, and lines a body without notes and margins."""
