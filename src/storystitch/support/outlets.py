"""Who published an article, and where a reader can find it."""

import re
from urllib.parse import quote, urlsplit

from storystitch.model import Fragment

_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


def outlet_of(fragment: Fragment) -> str:
    """Return the outlet that was given, or else the host of the address, or else the name.

    >>> outlet_of(Fragment("a01", (), url="https://www.courier.example/dam"))
    'courier.example'
    """
    host = _host(_address(fragment))
    return fragment.outlet or (host and host.removeprefix("www.")) or fragment.name


def link_to(fragment: Fragment) -> str | None:
    """Return the address if it is one on the web, escaped so that no markup can end it early.

    >>> [link_to(Fragment("a", (), url=url)) for url in ("http://a.example/(1) 2", "javascript:1")]
    ['http://a.example/%281%29%202', None]
    """
    address = _address(fragment)
    if not (_WEB_ADDRESS.match(address) and _host(address)):
        return None
    return quote(address, safe="%/:?#@!$&*+,;=", errors="replace")


def _address(fragment: Fragment) -> str:
    """Text that is copied from the web often opens with its address, on a line of its own."""
    if fragment.url:
        return fragment.url.strip()
    opening = fragment.passages[0].text.strip() if fragment.passages else ""
    return opening if _WEB_ADDRESS.fullmatch(opening) else ""


def _host(address: str) -> str | None:
    try:
        return urlsplit(f"//{address}" if address.startswith("www.") else address).hostname
    except ValueError:
        return None
