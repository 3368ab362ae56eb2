"""Times the steps of a review, from sending a verdict to having the next pair's page.

    python benchmarks/review.py FOLDER

The folder is a project that has been built. Each verdict is undone at the end.
"""

import argparse
import re
import signal
import statistics
import subprocess
import sys
import time

import httpx

STEPS = 200  # No more can be undone.


def value(name: str, page: str) -> str:
    found = re.search(rf'(?:name="{name}" value|data-{name})="([^"]*)"', page)
    return found[1] if found else ""


def step(client: httpx.Client, page: str, action: str, about: str) -> str:
    form, token = {"do": action, about: value(about, page)}, {"X-Review-Token": value("token", page)}
    client.post("/review/write", data=form, headers=token).raise_for_status()
    return client.get("/review").raise_for_status().text


def review(client: httpx.Client) -> list[float]:
    page, seconds = client.get("/review").text, []
    while value("pair", page) and len(seconds) < STEPS:
        start = time.perf_counter()
        page = step(client, page, "different", "pair")
        seconds.append(time.perf_counter() - start)
    while value("step", page):
        page = step(client, page, "undo", "step")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    arguments = parser.parse_args()
    command, start = [sys.executable, "-m", "kg", "review", "--port", "0"], time.perf_counter()
    with subprocess.Popen(command, cwd=arguments.folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1].removesuffix("/review")
            print(f"{server.stdout.readline().strip()}\nReady after {time.perf_counter() - start:.1f} s")
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                seconds = sorted(review(client))
        finally:
            server.send_signal(signal.SIGINT)
    slow = seconds[len(seconds) * 95 // 100]
    print(
        f"{len(seconds)} steps: median {statistics.median(seconds):.3f} s, 95% {slow:.3f} s, most {seconds[-1]:.3f} s"
    )


if __name__ == "__main__":
    main()
