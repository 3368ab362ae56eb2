"""floor.py WORKS.jsonl: parses every line on every core, and keeps nothing."""

import gc
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

import orjson


def parse(span: tuple[int, int]) -> None:
    gc.disable()
    position, end = span
    with open(sys.argv[1], "rb", 1 << 20) as lines:
        lines.seek(position)
        while position < end:
            position += len(line := lines.readline())
            orjson.loads(line)


if __name__ == "__main__":
    cores, size = os.cpu_count() or 1, os.path.getsize(sys.argv[1])
    with open(sys.argv[1], "rb") as file:
        cuts = [file.seek(size * core // cores) + len(file.readline()) for core in range(1, cores)]
    with ProcessPoolExecutor() as pool:
        list(pool.map(parse, pairwise([0, *cuts, size])))
