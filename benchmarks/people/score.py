"""Scores the linking of people through `kg build`, beside simply joining equal names."""

import os
import tempfile
from pathlib import Path

from labelled import NAMES, b_cubed, is_set_aside, labelled_set, linked_mentions

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in NAMES:
            source, truth = labelled_set(name, Path(os.environ["KG_CORPUS"], "corpus"), Path(scratch))
            linked = linked_mentions(source, Path(scratch, f"{name}.ttl"))
            people, names = ({mention: found[side] for mention, found in linked.items()} for side in (0, 1))
            aside = {mention: person for mention, person in truth.items() if is_set_aside(names.get(mention, ""))}
            print(name, flush=True)
            for part, labels in ("whole", truth), ("set aside", aside):
                print(f"  {part:10}{b_cubed(people, labels)} equal names: {b_cubed(names, labels)}")
