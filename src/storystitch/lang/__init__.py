"""What is particular to a language: a package for English, and a file in `data/` for others."""
