"""Regular expressions in rules: the named cases, and refusing a team's pattern that could take for ever."""

from __future__ import annotations

import importlib
import re
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CASES = {
    "snake": r"_{0,2}[a-z0-9][a-z0-9_]*|_+",
    "camel": r"_?[a-z][A-Za-z0-9]*",
    "pascal": r"_?[A-Z][A-Za-z0-9]*",
    "screaming": r"_?[A-Z][A-Z0-9_]*",
    "kebab": r"[a-z0-9]+(?:-[a-z0-9]+)*",
}
MAX_TEXT = 400  # A pattern sees so many characters of a line or a node.
_MAX_PATTERN = 500
_BEYOND_ASCII = "".join(map(chr, range(128, 256))) + "\u2003\u2014\u0663\u3042"  # Then a space, dash, digit and letter.
_SAMPLE = "".join(map(chr, range(128))) + _BEYOND_ASCII
_FLAGS = (re.DOTALL, re.IGNORECASE, re.ASCII)  # Any of them may be in force, and widen a class.
_SINGLE = ("LITERAL", "NOT_LITERAL", "IN", "ANY")
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
# The ways in which a pattern may try to match at one place. Two open-ended repeats stay below it; three do not.
_MAX_WAYS = 4 * MAX_TEXT**2
_MAX_STEPS = 4 * MAX_TEXT**3  # Of all those ways together.
_SLOW_SECONDS, _PATIENCE_SECONDS = 0.002, 1.0
_slow: dict[str, float] = {}  # The seconds that each pattern's slow searches have taken.


def search(pattern: str, value: str) -> re.Match[str] | None:
    """Searches the start of some text. A pattern that is fair on real code may still be slow on lines made for it.

    Raises:
        TimeoutError: Slow searches have used up their time, and this pattern had a part in that.
    """
    if pattern in _slow and sum(_slow.values()) > _PATIENCE_SECONDS:
        raise TimeoutError(f"{pattern[:40]!r} is too slow")
    compiled, started, used = re.compile(pattern), time.perf_counter(), time.thread_time()
    found = compiled.search(value[:MAX_TEXT])
    # The first clock also runs while a busy machine makes us wait, and on Windows the second is coarse.
    if time.perf_counter() - started > _SLOW_SECONDS and (seconds := time.thread_time() - used) > _SLOW_SECONDS:
        _slow[pattern] = _slow.get(pattern, 0) + seconds
    return found


def forget() -> None:
    """Gives slow patterns another chance, as each run in a long-lived process should."""
    _slow.clear()


def require_quick(pattern: str) -> None:
    """Refuses a pattern that is invalid, or whose backtracking is not bounded well.

    Raises:
        ValueError: It is one of those.
    """
    if len(pattern) > _MAX_PATTERN:
        raise ValueError(f"{pattern[:40]!r} is over the limit of {_MAX_PATTERN} characters")
    try:
        re.compile(pattern)
        parsed = importlib.import_module("re._parser").parse(pattern)
        ways, steps = _ways(parsed), _steps(parsed)
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"{pattern[:40]!r} is not a regular expression ({error})") from None
    if max(ways, steps) > _MAX_WAYS or ways * steps > _MAX_STEPS:
        raise ValueError(
            f"{pattern[:40]!r} could be slow. Use fewer repeats, none inside another, or possessive ones (*+)"
        )


def _characters(parsed: Any) -> set[str]:
    """Returns those of some sample characters that a piece must start with, or none if it is not that simple."""
    name = str(parsed[0][0]) if len(parsed) == 1 else ""
    if name == "MAX_REPEAT" and parsed[0][1][0]:
        return _characters(parsed[0][1][2])
    if name not in _SINGLE:
        return set()
    compiler = importlib.import_module("re._compiler")
    found = {char for flags in _FLAGS for char in compiler.compile(parsed, flags).findall(_SAMPLE)}
    # The sample cannot tell apart the classes that name characters beyond it.
    is_wide = any(int(code) > 255 for code in re.findall(r"\d+", repr(parsed[0][1])))
    return found | set(_BEYOND_ASCII) if is_wide else found


def _inner(name: str, value: Any) -> Any:
    """Returns the sequences that an operator holds."""
    if name in (*_REPEATS, "SUBPATTERN", "ASSERT", "ASSERT_NOT"):
        return [value[-1]]
    return value[1] if name == "BRANCH" else [value] if name == "ATOMIC_GROUP" else []


def _is_flat(parsed: Any) -> bool:
    """Says whether a sequence keeps all the text that it reads, so that repeating it reads none twice."""
    for operator, value in parsed:
        name = str(operator)
        is_run = name in _REPEATS and len(value[2]) == 1 and str(value[2][0][0]) in _SINGLE
        if not (is_run or name in _SINGLE or (name == "SUBPATTERN" and _is_flat(value[-1]))):
            return False
    return True


def _steps(parsed: Any) -> float:
    """Returns how long one way of matching may take. Possessive repeats and look-aheads cost time without ways."""
    total = 0.0
    for operator, value in parsed:
        name = str(operator)
        inner = 1 + sum(map(_steps, _inner(name, value)))
        if name in _REPEATS:
            rounds = max(value[0], min(value[1], MAX_TEXT))
            inner = rounds + inner if _is_flat(value[2]) else rounds * inner
        total = min(total + inner, 1e30)
    return total


def _ways(parsed: Any) -> float:
    total = 1.0
    for position, (operator, value) in enumerate(parsed):
        name = str(operator)
        if name in ("MAX_REPEAT", "MIN_REPEAT"):
            least, most, inner = value[0], min(value[1], MAX_TEXT), _ways(value[2])
            # In `\w+ ` the repeat has one way to end, since what follows cannot be part of it.
            own, following = _characters(value[2]), _characters(parsed[position + 1 : position + 2])
            span = 1 if own and following and not own & following else max(most - least, 0) + 1
            total *= span * (inner ** min(most, 30) if inner < 1e9 else 1e30)
        elif name == "BRANCH":
            total *= sum(map(_ways, value[1]))
        elif name in ("SUBPATTERN", "ASSERT", "ASSERT_NOT", "POSSESSIVE_REPEAT"):
            total *= _ways(value[-1])
        elif name == "ATOMIC_GROUP":
            total *= _ways(value)
        elif name.startswith("GROUPREF"):
            total *= 1e30
        total = min(total, 1e30)
    return total
