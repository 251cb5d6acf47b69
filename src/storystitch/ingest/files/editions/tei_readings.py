"""Where TEI offers several readings of the same words, choosing the one that is read."""

from xml.etree.ElementTree import Element

from storystitch.ingest.files.safe_xml import local_name

ALTERNATIVES = {"choice", "app", "rdgGrp", "subst", "ruby"}
"""These hold only elements, so that a space between those is no part of the text."""

_EDITED = ("corr", "reg", "expan", "ex")


def rejected_readings(text: Element) -> set[Element]:
    """Return all but the editor's reading or, where the editor chose none, one witness's."""
    rejected: set[Element] = set()
    for choice in text.iterfind(".//{*}choice"):
        chosen = next((one for one in choice if local_name(one.tag) in _EDITED), choice.find("*"))
        rejected |= {one for one in choice if one is not chosen}
    if text.find(".//{*}div[@type='edition']") is not None:
        rejected.update(text.iterfind(".//{*}div[@type='translation']"))
    base = None
    for entry in text.iterfind(".//{*}app"):
        readings = _readings(entry)
        chosen = next((one for one in readings if local_name(one.tag) == "lem"), None)
        if entry.get("from"):
            chosen = None  # The entry points at its lemma, which stands in the text.
        elif chosen is None and readings:
            base = base or next(iter(readings[0].get("wit", "").split()), None)
            its_own = (one for one in readings if base in one.get("wit", "").split())
            unattributed = (one for one in readings if not one.get("wit"))
            chosen = next(its_own, next(unattributed, None))
        rejected |= {one for one in readings if one is not chosen}
    return rejected


def _readings(entry: Element) -> list[Element]:
    readings = []
    for child in entry:
        if local_name(child.tag) == "rdgGrp":
            readings += _readings(child)
        elif local_name(child.tag) in ("lem", "rdg"):
            readings.append(child)
    return readings
