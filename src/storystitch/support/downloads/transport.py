"""What all downloads share: whom they trust, when they try again, and how they fail.

pooch speaks through requests, the hub's client through requests, httpx or httpx2 by its version,
and rattler through Rust. Their errors share no base class, so they are known by what they hold.
"""

import errno
import logging
import re
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from http.client import responses
from typing import Any, TypeVar

import truststore
from filelock import FileLock

from storystitch.errors import SetupError
from storystitch.support.downloads.cache import cache_dir

log = logging.getLogger(__name__)

T = TypeVar("T")

_TRIES = 4
_BUSY = (429, 502, 503, 504)
_PAUSE_SECONDS = 1
_LONGEST_WAIT_SECONDS = 300
_CANNOT_STORE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)
_OF_A_PROXY = re.compile("proxy|socks|tunnel", re.IGNORECASE)
_CREDENTIALS = re.compile(r"(?<=//)\S+@")


class ChecksumMismatch(Exception):
    """Its argument is the name of the file that arrived damaged."""


@contextmanager
def downloading(what: str, source: str) -> Iterator[None]:
    """Run a block that uses the network, in one process at a time. It fails as one SetupError."""
    from huggingface_hub.constants import HF_HUB_OFFLINE

    if HF_HUB_OFFLINE:
        raise SetupError(
            f"Cannot download {what}, because HF_HUB_OFFLINE is set. It is needed once: unset "
            f"that for one run, or copy {cache_dir()} from a machine that has it."
        )
    try:
        with FileLock(cache_dir() / "downloads.lock"), _system_certificates():
            yield
    except ChecksumMismatch as error:
        raise SetupError(
            f"{error} does not match its checksum, so it was not kept. Run the command again to "
            f"fetch {what}; if this stays, check any proxy or mirror in between."
        ) from None
    except Exception as error:
        raise SetupError(_CREDENTIALS.sub("", _explain(error, what, source))) from error


def patiently(
    request: Callable[[], T], *, also_after: type[Exception] | tuple[type[Exception], ...] = ()
) -> T:
    """Make a request, and again while the server is busy, as late as its Retry-After asks."""
    for _ in range(_TRIES - 1):
        try:
            return request()
        except also_after:
            time.sleep(_PAUSE_SECONDS)
        except Exception as error:
            seconds = _seconds_to_wait(_response_in(error))
            if seconds is None or seconds > _LONGEST_WAIT_SECONDS:
                raise
            log.info("The server is busy. Trying again in %.0f s.", seconds)
            time.sleep(seconds)
    return request()


@contextmanager
def _system_certificates() -> Iterator[None]:
    """Trust what the system trusts, and afterwards leave the calling program's `ssl` as it was."""
    with ExitStack() as restore:
        if ssl.SSLContext is not truststore.SSLContext:
            truststore.inject_into_ssl()
            restore.callback(truststore.extract_from_ssl)
        yield


def _seconds_to_wait(response: Any) -> float | None:
    """Return None if waiting would not help."""
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

    if response is None or response.status_code not in _BUSY:
        return None
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    except InvalidHeader:
        return _PAUSE_SECONDS


def _explain(error: Exception, what: str, source: str) -> str:
    causes = list(_causes(error))
    if refusal := next(filter(None, map(_disk_refusal, causes)), None):
        return (
            f"Cannot store {what} in {cache_dir()}: {refusal}. "
            "Make room there, or set STORYSTITCH_CACHE to another folder."
        )
    reason = str(causes[-1]).strip().partition("\n")[0] or type(causes[-1]).__name__
    advice = "Check the connection and any proxy, and run the command again"
    if (response := _response_in(error)) is not None:
        source, status = str(response.url).partition("?")[0], response.status_code
        reason = f"the answer was {status} {responses.get(status, '')}"
        if (seconds := _seconds_to_wait(response)) is not None:
            advice = f"Wait {max(seconds, 60):,.0f} seconds and run the command again"
        elif status in (401, 403, 404):
            advice = "Check the name, and that it is open to you"
    kinds = " ".join(type(cause).__name__ for cause in causes)
    if "JSONDecodeError" in kinds or "FileMetadataError" in kinds:
        reason = "the answer was not a model hub's, and may be a network's sign-in page"
    if _OF_A_PROXY.search(f"{reason} {kinds}"):
        advice = "Check the proxy's address and password in HTTPS_PROXY or ALL_PROXY"
    if "_VERIFY_" in reason or any(isinstance(one, ssl.SSLCertVerificationError) for one in causes):
        advice = "If your network has its own certificate authority, add it to the system's store"
    return f"Cannot download {what} from {source}: {reason.rstrip('. ')}. {advice}."


def _disk_refusal(error: BaseException) -> str | None:
    if not isinstance(error, OSError):
        return None
    # A firewall's refusal is EACCES too, but it names no file.
    forbidden = error.errno == errno.EACCES and error.filename
    return error.strerror if forbidden or error.errno in _CANNOT_STORE else None


def _response_in(error: BaseException) -> Any:
    found = (getattr(cause, "response", None) for cause in _causes(error))
    return next((response for response in found if response is not None), None)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ if error.__suppress_context__ else error.__context__
