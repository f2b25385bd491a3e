"""A measured cost with its target, and the table that they are printed in."""

import dataclasses
from collections.abc import Iterable

STARTS = "starts of Python"


@dataclasses.dataclass(frozen=True)
class Figure:
    """Lower is better. `peer` is what another tool takes for the same job, in the same unit."""

    name: str
    value: float
    unit: str
    target: float | None = None
    peer: float | None = None

    @property
    def missed(self) -> bool:
        """Says whether the value, as printed, is over its target."""
        return self.target is not None and round(self.value, 1) > self.target


def _cell(value: float | None) -> str:
    return "" if value is None else f"{value:,.1f}".removesuffix(".0")


def report(figures: Iterable[Figure], *, peer: str = "") -> None:
    """Prints a Markdown table, each row as soon as it is measured."""
    print("| Job | Unit | avvarre | Target |" + (f" {peer} |" if peer else ""))
    print("| --- | --- | --: | --: |" + (" --: |" if peer else ""))
    for each in figures:
        cells = [each.name, each.unit, _cell(each.value) + ": **missed**" * each.missed, _cell(each.target)]
        print("|", " | ".join([*cells, _cell(each.peer)] if peer else cells), "|", flush=True)
