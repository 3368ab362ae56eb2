"""Real triple stores, each a process of our own on loopback."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from servers import closed_port

VIRTUOSO_ROWS = 2000
_VIRTUOSO_INI = """
[Database]
DatabaseFile = virtuoso.db
TransactionFile = virtuoso.trx
ErrorLogFile = virtuoso.log
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
NumberOfBuffers = 20000
MaxDirtyBuffers = 15000
CheckpointInterval = 0
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
ServerRoot = .
ServerThreads = 4
[SPARQL]
ResultSetMaxRows = {rows}
"""


class Server(NamedTuple):
    store: str
    endpoint: str


@contextmanager
def oxigraph(program, folder):
    with closed_port() as port:
        url = f"http://127.0.0.1:{port}"
    with _running([program, "serve", "--bind", f"127.0.0.1:{port}"], folder, port):
        yield Server(f"{url}/store", f"{url}/query")


@contextmanager
def virtuoso(program, folder):
    with closed_port() as sql_port, closed_port() as port:
        settings = _VIRTUOSO_INI.format(sql_port=sql_port, http_port=port, rows=VIRTUOSO_ROWS)
    (folder / "virtuoso.ini").write_text(settings)
    with _running([program, "+foreground", "+configfile", "virtuoso.ini"], folder, port):
        yield Server(f"http://127.0.0.1:{port}/sparql-graph-crud-auth", f"http://127.0.0.1:{port}/sparql")


def signed_in():
    """As the user that a new Virtuoso database has. Oxigraph asks for none."""
    return patch.dict(os.environ, KG_STORE_USER="dba", KG_STORE_PASSWORD="dba", KG_STORE_TOKEN="")


@contextmanager
def _running(command, folder, port):
    log = folder / "output.log"
    with log.open("w") as output, subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as process:
        try:
            deadline = time.monotonic() + 120
            while not _is_open(port):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield
        finally:
            process.kill()


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
