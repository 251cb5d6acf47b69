"""The Jinja environment for the page and the picture, which escapes all that it is given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from storystitch import text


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
        in_context=text.in_context,
        cite=text.cite,
        counted=text.count,
        listed=text.listed,
        percent=text.percent,
        shorten=text.shorten,
    )
    return jinja


def _printable(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return text.printable(str(value)) if is_text else value
