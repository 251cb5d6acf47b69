"""Texts whose markup states how they are divided and cited: TEI, OSIS and USFM."""
