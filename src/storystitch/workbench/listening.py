"""The web server: Waitress, on the loopback address."""

import logging
import os
import secrets
import socket
from urllib.parse import urlencode

from waitress.server import BaseWSGIServer, create_server

from storystitch.errors import SetupError
from storystitch.support import limits
from storystitch.workbench.application import create_app
from storystitch.workbench.bench import Bench
from storystitch.workbench.guards import Guard

_LOOPBACK = "127.0.0.1"
_THREADS = 8
_FORM_BYTES = 1_000_000


class Server:
    """Listens from the moment it is made. Port 0 takes any that is free."""

    def __init__(self, port: int = 0) -> None:
        try:
            listening = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            raise SetupError(
                f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
                "Choose another, or leave --port out."
            ) from error
        self.bench = Bench()
        self._guard = Guard(listening.getsockname()[1], secrets.token_urlsafe(24))
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        waitress = create_server(
            create_app(self.bench, self._guard),
            sockets=[listening],
            threads=_THREADS,
            max_request_body_size=limits.FILE_SIZE.most + _FORM_BYTES,
        )
        assert isinstance(waitress, BaseWSGIServer)  # As there is one socket.
        self._waitress = waitress

    def address(self, story: str | None = None) -> str:
        path, query = ("", {}) if story is None else ("story", {"story": story})
        query["token"] = self._guard.token
        return f"http://{_LOOPBACK}:{self._guard.port}/{path}?{urlencode(query)}"

    def run(self) -> None:
        """Answer until Ctrl-C."""
        try:
            self._waitress.run()
        finally:
            self._waitress.close()
            self.bench.disconnect()
