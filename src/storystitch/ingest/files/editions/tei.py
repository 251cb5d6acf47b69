"""TEI: the text as its editor reads it, cited by the numbers and ids that it states."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from storystitch.errors import InputError
from storystitch.ingest.files.editions.flow import WRAP, Flow, fragments_of
from storystitch.ingest.files.editions.tei_numbers import Numbering
from storystitch.ingest.files.editions.tei_readings import ALTERNATIVES, rejected_readings
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.styled_text import raised
from storystitch.ingest.files.safe_xml import XML_ID, XML_LANG, local_name, parse_xml, words_in
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment

_LEFT_OUT = {
    name: reason
    for reason, names in {
        Reason.FRONT_MATTER: "teiHeader front titlePage castList byline docAuthor epigraph",
        Reason.EDITORIAL: "back standOff argument bibl listBibl listWit wit witDetail desc "
        "interp interpGrp certainty metamark rt commentary bibliography",
        Reason.FOOTNOTE: "note noteGrp notes footnotes endnotes",
        Reason.OTHER_READING: "listApp apparatus surplus am",
        Reason.STRUCK_OUT: "del",
        Reason.CAPTION: "figure",
        Reason.PAGE_FURNITURE: "fw",
        Reason.HEADING: "label trailer",
        Reason.CONTENTS: "contents toc index",
    }.items()
    for name in names.split()
}
"""By the name of an element, or the type of a division."""
_DOCUMENTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")
_DIVISION = re.compile(r"div\d?|text")
_UNITS = {"p", "ab", "l", "lg", "s", "seg", "line"}
_BLOCKS = {"stage", "item", "row", "list", "opener", "closer", "dateline", "salute", "signed"}
_SPACE = f" \t\r\n{WRAP}"
_CLOSING = re.compile(r"[.,;:!?·)\]”]")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡]+)[\])]?")


def read_tei(source: Source, options: ReadOptions) -> list[Fragment]:
    root = parse_xml(source.content, source)
    if local_name(root.tag) not in _DOCUMENTS:
        raise InputError(f"{source} is not TEI. Check that its suffix is right.")
    return fragments_of(source, _flows(source, root, None))


def _flows(source: Source, document: Element, language: str | None) -> list[Flow]:
    """Read each text of a corpus, and each telling of our own export, by itself."""
    language = document.get(XML_LANG, language)
    title = document.find("{*}teiHeader//{*}titleStmt/{*}title")
    name = document.get("n") or document.get(XML_ID) or ("" if title is None else words_in(title))
    body = "sourceDoc" if document.find("{*}text") is None else "text"
    flows = []
    for child in document:
        if local_name(child.tag) in _DOCUMENTS:
            flows += _flows(source, child, language)
        elif local_name(child.tag) != body:
            source.leave_out(words_in(child), "the header", Reason.FRONT_MATTER)
        elif tellings := child.findall("{*}body/{*}div[@type='telling']"):
            flows += [_flow(Flow(source, one.get("n", ""), language), one) for one in tellings]
            for back in child.iterfind("{*}back"):
                source.leave_out(words_in(back), "the end", Reason.EDITORIAL)
        else:
            flows.append(_flow(Flow(source, name, language), child))
    return flows


def _flow(flow: Flow, text: Element) -> Flow:
    flow.heading(flow.name, 1, is_printed=False)
    reader = _Reader(flow, text)
    reader.read(text)
    flow.language = max(reader.languages, key=reader.languages.__getitem__, default=None)
    return flow


class _Reader:
    def __init__(self, flow: Flow, text: Element) -> None:
        self.languages: Counter[str | None] = Counter()
        """How many characters are stated to be in each."""
        self._flow, self._numbering = flow, Numbering(flow, text)
        self._language = flow.language
        self._rejected = rejected_readings(text)
        self._restored = set(text.iterfind(".//{*}restore/{*}del"))
        self._level = 0
        self._joins = self._in_speech = False

    def read(self, element: Element) -> None:
        tag = local_name(element.tag)
        if reason := self._reason(element):
            self._flow.leave_out(words_in(element), reason)
            if _CLOSING.match(element.tail or ""):
                self._flow.trim(_SPACE)
        elif tag == "head":
            self._heading(element)
        elif tag in ("lb", "pb", "cb", "gb", "milestone"):
            self._milestone(element)
        elif _DIVISION.fullmatch(tag):
            self._division(element)
        elif tag in _UNITS:
            with self._numbering.unit(element):
                self._content(element)
        elif tag in ("sp", "u"):
            self._speech(element)
        elif tag in _BLOCKS:
            self._flow.end_paragraph()
            self._content(element)
            self._flow.end_paragraph()
        else:
            self._inline(element)

    def _reason(self, element: Element) -> Reason | None:
        tag = local_name(element.tag)
        if element in self._rejected:
            return Reason.OTHER_READING
        if element in self._restored:
            return None
        if tag == "stage" and self._in_speech:
            return Reason.EDITORIAL
        if tag == "hi" and re.search("strike|overstr|line-through", _style(element)):
            return Reason.STRUCK_OUT
        if tag == "ref" and _NOTE_MARK.fullmatch(words_in(element)):
            return Reason.NOTE_MARK
        return _LEFT_OUT.get(element.get("type", "").lower() if _DIVISION.fullmatch(tag) else tag)

    def _content(self, element: Element) -> None:
        outer, self._language = self._language, element.get(XML_LANG, self._language)
        holds_text, text = local_name(element.tag) not in ALTERNATIVES, element.text or ""
        # Raised letters are the scribe's abbreviations, and part of the word.
        is_raised = re.search(r"\bsup", _style(element)) and re.search(r"\d", text)
        self._write(raised(text) if is_raised else text if holds_text else None)
        for child in element:
            self.read(child)
            self._write(child.tail if holds_text else None)
        self._language = outer

    def _write(self, text: str | None) -> None:
        if text and (text := text.lstrip(_SPACE) if self._joins else text):
            self._joins = False
            self.languages[self._language] += len(text.strip())
            self._flow.write(text)

    def _inline(self, element: Element) -> None:
        tag, join = local_name(element.tag), element.get("join", "")
        closes = tag == "pc" and _CLOSING.match(element.text or "")
        if closes or join in ("left", "both"):
            self._flow.trim(_SPACE)
        if tag == "gap":
            self._flow.leave_out(words_in(element), Reason.EDITORIAL)
            self._write("[…]")
        else:
            self._content(element)
        if join in ("right", "both"):
            self._joins = True
        elif tag in ("cell", "space") or ((closes or tag == "w") and not element.tail):
            self._write(" ")

    def _heading(self, element: Element) -> None:
        story, title = self._flow, Flow(self._flow.source)
        title.source, title.at, title.divisions = story.source, story.at, story.divisions
        self._flow = title
        self._content(element)
        self._flow = story
        # A second heading in a row is a subtitle.
        self._level += 1
        story.heading(" ".join(title.lines), self._level)
        self._numbering.heading(element, " ".join(title.lines))

    def _milestone(self, element: Element) -> None:
        if element.get("break") == "no":
            self._flow.trim(_SPACE)
            self._flow.trim("-‐¬\xad")
            self._joins = True
        elif local_name(element.tag) != "milestone":
            self._flow.trim(_SPACE)
            self._write(WRAP)
        self._numbering.milestone(element)

    def _division(self, element: Element) -> None:
        outer = self._level
        self._level += 2
        with self._numbering.division(element) as label:
            self._flow.heading(label, self._level, is_printed=False)
            self._content(element)
        self._level = outer

    def _speech(self, element: Element) -> None:
        flow, label = self._flow, element.find("{*}speaker")
        who = element.get("who", "").replace("#", "")
        flow.speaker = who if label is None else words_in(label).removesuffix(":")
        if (question := element.find("{*}note[@type='question']")) is not None:
            flow.question = words_in(question)
        for part in label, question:
            if part is not None:
                part.text, part[:] = "", []
        self._in_speech = True
        with self._numbering.unit(element):
            self._content(element)
        self._in_speech = False
        flow.speaker = flow.question = ""


def _style(element: Element) -> str:
    return " ".join(element.get(name, "") for name in ("rend", "rendition", "style")).lower()
