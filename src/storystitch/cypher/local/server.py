"""Starting, finding and stopping the local server.

There is no pid file to go stale. The server is whichever of the user's processes has this home
and its ports on its command line, and nothing is sent to a port until that process listens on it.
"""

import logging
import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil
from filelock import FileLock

from storystitch.cypher.local import class_archive, heap, jars, java
from storystitch.cypher.local.home import LOOPBACK, Home, Ports, write_private
from storystitch.errors import DatabaseError, SetupError

log = logging.getLogger(__name__)

USER = "neo4j"
_MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
_PORTS_FLAG = "-Dstorystitch.ports="
_HEAP_FLAG = "-Xmx"
_JVM_FLAGS = (
    java.NO_STATISTICS_FILE,
    "-XX:+UseG1GC",
    "-XX:G1PeriodicGCInterval=60000",  # An idle server gives its memory back.
    "-XX:+ExitOnOutOfMemoryError",
    # The optimising compiler waits for code that is 40 times as hot as usual. Otherwise it spends
    # a first minute's cores on code that has done its job by then.
    "-XX:Tier4InvocationThreshold=200000",
    "-XX:Tier4MinInvocationThreshold=24000",
    "-XX:Tier4CompileThreshold=600000",
    "-XX:Tier4BackEdgeThreshold=1600000",
    "-Dfile.encoding=UTF-8",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
)
_START_SECONDS = 300
_STOP_SECONDS = 90
_POLL_SECONDS = 0.1
_LAUNCHES = 3


@dataclass(frozen=True)
class Server:
    home: Home
    process: psutil.Process
    ports: Ports
    heap_megabytes: int

    @property
    def uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.ports.bolt}"

    @property
    def browser_url(self) -> str:
        return f"http://{LOOPBACK}:{self.ports.http}/browser/"

    def is_alive(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            return bool(self.process.is_running() and self.process.status() != psutil.STATUS_ZOMBIE)
        return False

    def is_listening(self) -> bool:
        with suppress(psutil.Error):
            sockets = self.process.net_connections("tcp")
            return set(self.ports) <= {s.laddr.port for s in sockets if s.status == "LISTEN"}
        return False

    def kill(self) -> None:
        """End it at once. It recovers from its log at the next start."""
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        _ends(self)

    def ran_out_of_memory(self) -> bool:
        """Tell whether Java gave up, as it does if the heap fills before Neo4j notices."""
        with suppress(OSError):
            return b"java.lang.OutOfMemoryError" in self.home.console_log.read_bytes()
        return False

    def serves_browser(self) -> bool:
        return any(jars.BROWSER_FOLDER in argument for argument in self.process.cmdline())


def find(home: Home) -> Server | None:
    """Return the server that storystitch started on this home, if it still runs."""
    signature = {_MAIN_CLASS, f"--home-dir={home.folder}"}
    user = psutil.Process().username()
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            arguments = process.cmdline()
            if not signature.issubset(arguments) or process.username() != user:
                continue
            ports, size = (_flag_value(arguments, flag) for flag in (_PORTS_FLAG, _HEAP_FLAG))
            if ports and size:
                return Server(home, process, Ports(*map(int, ports.split(","))), int(size[:-1]))
    return None


def _flag_value(arguments: list[str], flag: str) -> str | None:
    return next((one.removeprefix(flag) for one in arguments if one.startswith(flag)), None)


def start(home: Home) -> Server:
    """Return the server, ready for connections, having started it if it was not running."""
    wanted_heap = heap.chosen()
    with _exclusive(home):
        server = find(home)
        if server and _comes_up(server):
            if wanted_heap not in (None, server.heap_megabytes):
                log.warning(
                    "Neo4j is running with a heap of %d MB. STORYSTITCH_HEAP takes effect "
                    "after: storystitch db stop",
                    server.heap_megabytes,
                )
            return server
        command = _prepared(home)
        for _ in range(_LAUNCHES):
            server = _launch(home, command, wanted_heap or heap.default())
            if _comes_up(server):
                return server
            output = home.console_log.read_text(errors="replace")
            # Another program can take a port between our choosing it and Neo4j binding it.
            if "already in use" not in output:
                break
        raise DatabaseError(f"Neo4j did not start: {_cause(output)}\nSee {home.console_log}.")


def begin_starting(home: Home) -> None:
    """Launch the server if it is not running, and leave the waiting to `start`."""
    size = heap.chosen() or heap.default()
    with _exclusive(home):
        if not find(home):
            server = _launch(home, _prepared(home), size)
            while server.is_alive() and not find(home):  # Its command line shows a moment late.
                time.sleep(_POLL_SECONDS)


def stop(home: Home) -> bool:
    """Stop the server, and return whether it was running."""
    if not find(home):
        return False
    with _exclusive(home):
        if server := find(home):
            command = []
            with suppress(psutil.NoSuchProcess):
                command = server.process.cmdline()
                server.process.terminate()
            if class_archive.is_written_by(command):
                log.info("Neo4j is saving its classes, to start sooner next time.")
            if not _ends(server):
                log.warning("Neo4j did not stop when asked, so it was killed. It will recover.")
                server.kill()
            elif class_archive.is_written_by(command):
                class_archive.keep(home, command)
    return True


@contextmanager
def _exclusive(home: Home) -> Iterator[None]:
    try:
        home.create()
        with FileLock(home.folder / "server.lock"):
            yield
    except OSError as error:
        raise DatabaseError(
            f"Cannot run the local database in {home.folder}: {error.strerror or error}. "
            "Set STORYSTITCH_HOME to a writable folder with room in it."
        ) from error


def _prepared(home: Home) -> list[str]:
    """Do all that comes before a launch, and return the command to launch with."""
    command = _java_command(home)
    home.clear_scratch()
    log.info("Starting Neo4j. It keeps running until you type: storystitch db stop")
    if not home.has_user:
        _set_password(home, command)
    return command


def _java_command(home: Home) -> list[str]:
    folders = [jars.server()]
    try:
        folders.append(jars.browser())
    except SetupError as error:
        log.warning("%s The server runs without Browser.", error)
    classpath = os.pathsep.join(str(folder / "*") for folder in folders)
    confined = [
        f"-Djava.io.tmpdir={home.scratch}",
        f"-Djna.tmpdir={home.scratch}",
        f"-Djdk.net.hosts.file={home.hosts_file}",
    ]
    return [str(java.find()), "-cp", classpath, *_JVM_FLAGS, *confined]


def _environment(home: Home) -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    return own | {
        "NEO4J_HOME": str(home.folder),
        "NEO4J_CONF": str(home.settings_file.parent),
        "TMPDIR": str(home.scratch),
    }


def _set_password(home: Home, command: list[str]) -> None:
    home.configure()
    password = home.choose_password()
    # An argument file keeps the password out of the process list.
    arguments = home.folder / "arguments"
    write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
    try:
        done = subprocess.run(
            [*command, "-XX:TieredStopAtLevel=1", f"@{arguments}"],
            env=_environment(home),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    finally:
        arguments.unlink()
    if done.returncode:
        cause = _cause(done.stdout + done.stderr).replace(password, "***")
        raise DatabaseError(f"Cannot set up the local database in {home.folder}: {cause}")


def _launch(home: Home, command: list[str], heap_megabytes: int) -> Server:
    ports = home.configure()
    command = [*command, f"{_HEAP_FLAG}{heap_megabytes}m"]
    with home.console_log.open("wb") as console:
        process = subprocess.Popen(
            [
                *command,
                *class_archive.flags(home, command),
                f"{_PORTS_FLAG}{ports.bolt},{ports.http}",
                _MAIN_CLASS,
                f"--home-dir={home.folder}",
                f"--config-dir={home.settings_file.parent}",
                "--console-mode",
            ],
            cwd=home.folder,
            env=_environment(home),
            stdin=subprocess.DEVNULL,
            stdout=console,
            stderr=subprocess.STDOUT,
            # Ctrl-C in this terminal must not reach a server that other commands share.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    server = Server(home, psutil.Process(process.pid), ports, heap_megabytes)
    threading.Thread(target=process.wait, daemon=True).start()  # Leaves no zombie behind.
    return server


def _comes_up(server: Server) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while not server.is_listening():
        if not server.is_alive():
            return False
        if time.monotonic() > deadline:
            raise DatabaseError(
                f"Neo4j is not ready after {_START_SECONDS} seconds. See "
                f"{server.home.console_log}, then try `storystitch db stop` and the command again."
            )
        time.sleep(_POLL_SECONDS)
    return True


def _ends(server: Server) -> bool:
    deadline = time.monotonic() + _STOP_SECONDS
    while server.is_alive() and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return not server.is_alive()


def _cause(output: str) -> str:
    """Return the innermost cause in Java's output, or else its last line."""
    lines = [line for line in output.splitlines() if line[:1].strip()] or ["it gave no reason"]
    causes = [line for line in lines if line.startswith("Caused by: ") or " ERROR " in line]
    return (causes or lines)[-1].removeprefix("Caused by: ")
