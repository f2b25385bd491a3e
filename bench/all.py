"""Every speed and memory figure in one table, beside code-review-graph where that does the same job.

    python bench/all.py REPOSITORY FILE [--hooks-in REPOSITORY] [--style FILE...] [--peer PROGRAM]

REPOSITORY is a large Python project, and FILE is a file in it that other files call. The peer is taken from PATH.
"""

import argparse
import itertools
import shutil
import sys
from pathlib import Path

import contracts
import figures
import hooks
import index
import search
import style


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("file")
    parser.add_argument("--hooks-in", type=Path, help="a git repository in which the hooks play their sessions")
    parser.add_argument("--style", type=Path, nargs="+", help="files of about 1,000 lines to audit, in place of FILE")
    parser.add_argument("--peer", default="code-review-graph")
    arguments = parser.parse_args()
    peer = shutil.which(arguments.peer)
    if not peer:
        print(f"{arguments.peer} was not found, so avvarre is measured alone.", file=sys.stderr)
    measured = itertools.chain(
        hooks.measure(arguments.hooks_in),
        index.measure(arguments.repository, arguments.file, peer=peer and str(Path(peer).absolute())),
        style.measure(arguments.style or [arguments.repository / arguments.file]),
        contracts.measure(),
        search.measure(),
    )
    figures.report(measured, peer="code-review-graph" if peer else "")


if __name__ == "__main__":
    main()
