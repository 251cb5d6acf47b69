"""Rendering the workbench's own screens, in the style of the exported page."""

from functools import cache
from importlib.resources import files
from urllib.parse import urlencode

from flask import Response
from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup

from storystitch.export import templating
from storystitch.export.writing import Writing
from storystitch.lang.codes import language_name

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'"
)


def address(path: str, **query: str) -> str:
    """A story's name goes in the query, where it may hold any character."""
    return f"{path}?{urlencode(query)}"


@cache
def environment() -> Environment:
    loaders = [
        PackageLoader(package) for package in ("storystitch.workbench", "storystitch.export")
    ]
    jinja = templating.environment().overlay(loader=ChoiceLoader(loaders))
    jinja.globals = jinja.globals | {
        "address": address,
        "language_name": language_name,
        "page_style": templating.static("page.css"),
        "styles": _styles,
        "writing_of": Writing.of,
    }
    return jinja


def _styles(*names: str) -> Markup:
    folder = files("storystitch.workbench") / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def markup(template: str, **values: object) -> str:
    return environment().get_template(f"{template}.html").render(values)


def screen(template: str, **values: object) -> Response:
    return Response(markup(template, **values), headers={"Content-Security-Policy": _POLICY})
