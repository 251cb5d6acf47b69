"""Java's class-data archive, which spares the server reading and verifying its classes.

A server that has none writes one as it stops. It only ever saves time: Java passes over an
archive that is damaged or does not fit.
"""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from storystitch.cypher.local.home import Home
from storystitch.errors import SetupError
from storystitch.model import content_id
from storystitch.support.downloads.cache import cache_dir

_WRITE_FLAG = "-XX:ArchiveClassesAtExit="
_DRAFT, _LOADED = "classes.jsa", "classes.txt"
# Until it has locked a story, a server has not loaded the classes that matter most.
_SIGN_OF_WORK = b"/pipes/SetPipe"


def flags(home: Home, command: Sequence[str]) -> list[str]:
    """Return the flags that use the archive, or else those that have one written."""
    archive = _path(command)
    if archive.exists():
        return [f"-XX:SharedArchiveFile={archive}", "-XX:+VerifySharedSpaces"]
    writing = [
        f"{_WRITE_FLAG}{home.scratch / _DRAFT}",
        f"-XX:DumpLoadedClassList={home.scratch / _LOADED}",
    ]
    return writing if os.access(archive.parent, os.W_OK) and _can_write(command) else []


def is_written_by(command: Sequence[str]) -> bool:
    return any(word.startswith(_WRITE_FLAG) for word in command)


def keep(home: Home, command: Sequence[str]) -> None:
    """Move to the cache what a server that ran as `command` wrote, if it is worth having."""
    draft = home.scratch / _DRAFT
    with suppress(OSError, SetupError):
        if draft.exists() and _SIGN_OF_WORK in (home.scratch / _LOADED).read_bytes():
            archive = _path(command)
            for outdated in archive.parent.glob("classes-*.jsa"):
                outdated.unlink()
            with TemporaryDirectory(dir=archive.parent) as folder:  # It may be another disk.
                Path(shutil.move(draft, folder)).replace(archive)
        draft.unlink()


def _can_write(command: Sequence[str]) -> bool:
    """Ours builds on Java's own archive. Where that is missing, Java 17 would refuse to start."""
    return not subprocess.run([*command, "-Xshare:on", "-version"], capture_output=True).returncode


def _path(command: Sequence[str]) -> Path:
    """An archive fits one build of Java, and the very files that it was made from."""
    java, classpath = Path(command[0]), command[command.index("-cp") + 1]
    jars = (jar for one in classpath.split(os.pathsep) for jar in Path(one).parent.glob("*.jar"))
    stamps = [(str(file), file.stat().st_mtime_ns) for file in (java.resolve(), *jars)]
    return cache_dir() / f"classes-{content_id(stamps)}.jsa"
