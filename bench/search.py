"""The time of one search in process, as a ratio to `python -c pass` in the same run.

    python bench/search.py [--notes N]

The notes are made up, and their stored vectors random: what a search costs does not depend on the values.
The query is embedded by the real model.
"""

import argparse
import itertools
import json
import os
import sys
import time
from collections.abc import Iterator
from typing import cast

import numpy as np

import figures
import harness
from avvarre import project as projects
from avvarre.memory import importing, index, model, search, vectors
from figures import STARTS, Figure


class _Random:
    """Stands in for the model while the notes are embedded."""

    def __init__(self) -> None:
        self._generator = np.random.default_rng(1)

    def embed(self, passage: str) -> "model.Vectors":
        vector = self._generator.standard_normal(384, dtype=np.float32)
        return vector / np.float32(np.linalg.norm(vector))


def measure(count: int = 10_000) -> Iterator[Figure]:
    """Yields the times on keywords and with vectors. The targets are for 10,000 notes."""
    notes = list(harness.made_up_notes(count))
    listed: dict[str, bool] = {}
    asked = itertools.cycle(notes[:: count // 41])
    with harness.scratch() as root:
        harness.run(root.parent, "git", "init", "-q", str(root))
        project = projects.find(str(root))
        os.environ["AVVARRE_LIGHT"] = "1"
        (root.parent / "notes.jsonl").write_text("\n".join(map(json.dumps, notes)))
        importing.run(project, str(root.parent / "notes.jsonl"))
        time.sleep(3)  # A file that has only just been written is read again at each check.

        def ask(opened: index.Index | None = None) -> None:
            note = next(asked)
            query = note["title"]
            found = search.in_index(opened, query, 10, index.VISIBLE, {}) if opened else search.search(project, query)
            if not found["results"] or found["vectors"] not in ("on", "off"):
                sys.exit(f"the search for {query!r} went wrong")
            listed[query] = note["id"] in [each["id"] for each in found["results"]]

        for label, target in (("on keywords", 20), ("with vectors", 50)):
            if label == "with vectors":
                harness.turn_vectors_on(project)
                embedder, choice = cast(model.Model, _Random()), model.chosen(project)
                index.use(project, lambda o: vectors.use(o, choice, lambda s: s.fill(embedder, 1e9)))  # noqa: B023
            ask()
            yardstick = harness.median_ms(lambda: harness.start_of_python(root))
            name = f"Search {count:,} notes {label}"
            alone = index.use(project, lambda o: harness.median_ms(lambda: ask(o), 41))
            yield Figure(name, alone, "ms", target if count == 10_000 else None)
            yield Figure("The same, after checking every file", harness.median_ms(ask, 41) / yardstick, STARTS)
        if sum(listed.values()) < len(listed) / 2:
            sys.exit("most titles did not find their note")


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=int, default=10_000)
    figures.report(measure(parser.parse_args().notes))


if __name__ == "__main__":
    main()
