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


def serving(path, *options):
    return running(["serve", "-g", str(path), *options])


@contextmanager
def running(arguments, folder=None, client=Server, exit_codes=(0,)):
    command = [sys.executable, "-m", "kg", *arguments, "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            with client(process) as server:
                yield server
        finally:
            process.send_signal(signal.SIGINT)
            # The pipes close only when the workers have ended too.
            errors = process.communicate(timeout=20)[1]
        assert process.returncode in exit_codes and "Traceback" not in errors, errors
