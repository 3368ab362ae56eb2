"""`kg serve` as a process on loopback, with a client for it."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx


class Server(httpx.Client):
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().split()[1].rstrip("/")
        super().__init__(base_url=self.url, trust_env=False, timeout=60)

    def sparql(self, query, accept="*/*"):
        return self.post("/sparql", data={"query": query}, headers={"Accept": accept})


@contextmanager
def serving(path, *options):
    command = [sys.executable, "-m", "kg", "serve", "-g", str(path), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            with Server(process) as server:
                yield server
        finally:
            process.send_signal(signal.SIGINT)
            # The pipes close only when the workers have ended too.
            errors = process.communicate(timeout=20)[1]
        assert (process.returncode, "Traceback" in errors) == (0, False), errors
