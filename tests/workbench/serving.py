"""The real server, in this process, where the models are already loaded."""

import threading
from contextlib import contextmanager

from storystitch.workbench.listening import Server


@contextmanager
def serving():
    server = Server()
    threading.Thread(target=server.run, daemon=True).start()
    yield server
    server.bench.disconnect()
