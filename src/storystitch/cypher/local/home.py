"""The local server's folder: its settings, ports and password."""

import os
import re
import secrets
import shutil
import socket
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from storystitch.cypher.local import browser_style
from storystitch.errors import DatabaseError
from storystitch.support.atomic_writes import write_whole

LOOPBACK = "127.0.0.1"

# Community Edition has no setting that keeps Browser off the internet, but this header does.
_BROWSER_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: "
    f"ws://{LOOPBACK}:* ws://localhost:*; frame-ancestors 'none'"
)

_SETTINGS = f"""\
# Rewritten by storystitch at every start.
server.default_listen_address={LOOPBACK}
server.default_advertised_address={LOOPBACK}
server.memory.pagecache.size=512m
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=100M size
db.transaction.monitor.check.interval=500ms
dbms.cypher.forbid_exhaustive_shortestpath=true

# Otherwise every stop idles for ten seconds after the last connection has closed.
internal.dbms.bolt.netty_server_shutdown_quiet_period=0

# Otherwise every start writes a long report on the machine to the log.
internal.dbms.dump_diagnostics=false

# Nothing is sent anywhere.
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
dbms.security.http_static_content_security_policy_header={_BROWSER_POLICY}

# A query can read no file and fetch no address.
server.directories.import=import
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0

"""


class Ports(NamedTuple):
    bolt: int
    http: int


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def locate(cls) -> "Home":
        """Return the folder under STORYSTITCH_HOME, or under the platform's folder for data."""
        root = os.environ.get("STORYSTITCH_HOME") or user_data_path("storystitch")
        return cls(Path(root).expanduser().resolve() / "neo4j")

    @property
    def settings_file(self) -> Path:
        return self.folder / "conf" / "neo4j.conf"

    @property
    def hosts_file(self) -> Path:
        """Java looks names up here alone, and so never asks a name server about this machine."""
        return self.folder / "conf" / "hosts"

    @property
    def scratch(self) -> Path:
        return self.folder / "scratch"

    @property
    def password_file(self) -> Path:
        return self.folder / "password"

    @property
    def console_log(self) -> Path:
        return self.folder / "logs" / "console.log"

    @property
    def has_user(self) -> bool:
        """Whether Neo4j has been given its password."""
        return (self.folder / "data" / "dbms" / "auth.ini").exists()

    def create(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Neo4j serves Browser from the classpath only if `web` exists.
        for name in ("conf", "import", "logs", "web"):
            (self.folder / name).mkdir(exist_ok=True)

    def clear_scratch(self) -> None:
        """Drop the temporary files that a killed server left."""
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(exist_ok=True)

    def password(self) -> str:
        try:
            return self.password_file.read_text().strip()
        except FileNotFoundError:
            raise DatabaseError(
                f"The local database's password file, {self.password_file}, is missing. Restore "
                "it from a backup, or set STORYSTITCH_HOME to start an empty database elsewhere."
            ) from None

    def choose_password(self) -> str:
        """Keep the choice of an interrupted first start, which Neo4j may yet be given."""
        if not (self.password_file.exists() and self.password()):
            write_private(self.password_file, secrets.token_hex(16))
        return self.password()

    def configure(self) -> Ports:
        """Write the settings for the next start, and return the ports that they name."""
        ports = _free_ports(self._last_ports())
        addresses = "".join(
            f"server.{connector}.{role}_address={LOOPBACK}:{port}\n"
            for connector, port in ports._asdict().items()
            for role in ("listen", "advertised")
        )
        looks = f"browser.post_connect_cmd={browser_style.command()}\n"
        write_whole(self.settings_file, (_SETTINGS + looks + addresses).encode())
        write_whole(self.hosts_file, f"{LOOPBACK} localhost {socket.gethostname()}\n".encode())
        return ports

    def _last_ports(self) -> Ports:
        """Browser keeps favourites by address, so the same ports are asked for again."""
        text = self.settings_file.read_text() if self.settings_file.exists() else ""
        found = dict(re.findall(r"server\.(\w+)\.listen_address=.*:(\d+)", text))
        return Ports(*(int(found.get(connector, 0)) for connector in Ports._fields))


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can ever have read."""
    path.unlink(missing_ok=True)
    path.touch(mode=0o600, exist_ok=False)
    path.write_text(text)


def _free_ports(preferred: Ports) -> Ports:
    chosen = []
    with ExitStack() as held:
        for port in preferred:
            try:
                probe = socket.create_server((LOOPBACK, port))
            except OSError:
                probe = socket.create_server((LOOPBACK, 0))
            chosen.append(held.enter_context(probe).getsockname()[1])
    return Ports(*chosen)
