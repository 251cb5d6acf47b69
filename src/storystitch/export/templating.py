"""The Jinja environment for the page and the picture, which escapes all that it is given."""

import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from storystitch.export.excerpts import asked
from storystitch.support import citations, display


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("storystitch.export"),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    jinja.filters.update(
        asked=asked,
        in_context=display.in_context,
        counted=display.count,
        listed=display.listed,
        percent=display.percent,
        place=citations.place,
        shorten=display.shorten,
    )
    return jinja


def static(*names: str) -> Markup:
    """Return some of the pages' style sheets or scripts, joined."""
    folder = files("storystitch.export") / "page" / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def joined_scripts(*names: str) -> Markup:
    """Return modules as one, which needs none of their imports from each other."""
    return Markup(re.sub(r"^import [^;]+;\n", "", static(*names), flags=re.MULTILINE))


def _printable(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return display.printable(str(value)) if is_text else value
