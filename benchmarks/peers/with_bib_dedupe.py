"""with_bib_dedupe.py RECORDS.csv OUT.json: the bib-dedupe package's clusters, as lists of ids."""

import json
import sys
from pathlib import Path

import pandas as pd
from bib_dedupe.bib_dedupe import block, cluster, match, prep

if __name__ == "__main__":
    clusters = cluster(match(block(prep(pd.read_csv(sys.argv[1])))))
    Path(sys.argv[2]).write_text(json.dumps([list(ids) for ids in clusters]))
