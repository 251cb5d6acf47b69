"""A PDF parser whose streams cannot unpack past the limits. pdfminer's own have no bound."""

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pdfminer.lzw import LZWDecoder
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, LITERALS_LZW_DECODE, PDFStream

from storystitch.ingest.files.source_files import Source
from storystitch.support import limits

_STEP = 1 << 12


class BoundedParser(PDFParser):
    def __init__(self, source: Source) -> None:
        super().__init__(io.BytesIO(source.content))
        self._source, self._unpacked = source, 0

    def push(self, *entries: tuple[int, Any]) -> None:
        super().push(*((at, _Stream(x, self) if type(x) is PDFStream else x) for at, x in entries))

    def count(self, size: int) -> None:
        self._unpacked += size
        limits.UNPACKED_SIZE.check(self._unpacked, self._source)


class _Stream(PDFStream):
    def __init__(self, stream: PDFStream, parser: BoundedParser) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self._parser = parser

    def decode(self) -> None:
        """Undo one filter at a time, each after a trial that keeps nothing but the size."""
        data = self.rawdata or b""
        if self.decipher and self.objid is not None and self.genno is not None:
            data = self.decipher(self.objid, self.genno, data, self.attrs)
        for name, parameters in self.get_filters():
            for piece in _unpacking(name, data):
                self._parser.count(len(piece))
            data = PDFStream({"Filter": name, "DecodeParms": parameters}, data).get_data()
        self.data, self.rawdata = data, None


def _unpacking(name: object, data: bytes) -> Iterator[bytes]:
    if name in LITERALS_LZW_DECODE:
        yield from LZWDecoder(io.BytesIO(data)).run()
    elif name in LITERALS_FLATE_DECODE:
        inflater = zlib.decompressobj()
        with suppress(zlib.error):  # pdfminer saves what it can of a damaged stream.
            for start in range(0, len(data), _STEP):
                yield inflater.decompress(data[start : start + _STEP])
    else:
        yield data
