"""Timelines for people and for other programs: the terminal, a page, and file formats."""

from storystitch.export.formats import FORMATS, format_for, render, require_suited, write

__all__ = ["FORMATS", "format_for", "render", "require_suited", "write"]
