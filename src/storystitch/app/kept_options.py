"""What a stitch takes from the options of the one before."""

import logging
import shlex
from collections.abc import Collection
from dataclasses import asdict, replace

from storystitch.errors import InputError
from storystitch.model import Options
from storystitch.support.display import listed

log = logging.getLogger(__name__)

_DEFAULTS = asdict(Options())


def choose(given: Options, keep: bool | Collection[str], last: Options) -> Options:
    """Keep the last options that are named, or all that are not given. Else say which are lost."""
    unset = [name for name, default in _DEFAULTS.items() if getattr(given, name) == default]
    if keep is False:
        if lost := [_flag(last, name) for name in unset if getattr(last, name) != _DEFAULTS[name]]:
            log.warning(
                "This stitch drops the last one's %s. Give %s again, and then --keep-options "
                "carries options from one stitch to the next.",
                listed(lost, most=len(lost)),
                "them" if lost[1:] else "it",
            )
        return given
    names = unset if keep is True else keep
    if not set(names) <= _DEFAULTS.keys():
        raise InputError(f"keep_options takes True, or a list of some of {', '.join(_DEFAULTS)}.")
    return replace(given, **{name: getattr(last, name) for name in names})


def _flag(options: Options, name: str) -> str:
    value = getattr(options, name)
    return f"--no-{name}" if value is False else f"--{name} {shlex.quote(str(value))}"
