"""What has to hold for a line to run, and whether one step can come before another."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator

from avvarre.contracts.handlers import traces, values
from avvarre.contracts.handlers.traces import Step
from avvarre.contracts.scripts import FUNCTIONS, Code, key_of

_EXITS = ("return_statement", "throw_statement", "continue_statement", "break_statement")
_CONDITIONALS = ("if_statement", "ternary_expression")
_NOTHING = ("null", "undefined", "false", "0")


@dataclasses.dataclass(frozen=True)
class Test:
    """A value that a condition looks at. `truth` is what it has to be, or None where it is compared with another."""

    code: Code
    truth: bool | None


def leaves(statement: Code | None) -> str:
    """Returns the kind of statement with which a branch surely ends its block, or nothing."""
    while statement and statement.type in ("statement_block", "else_clause"):
        statement = next(reversed(statement.children), None)
    if statement and statement.type == "if_statement":
        return leaves(statement.field("consequence")) and leaves(statement.field("alternative"))
    return statement.type if statement and statement.type in _EXITS else ""


def _steps_out(code: Code) -> Iterator[tuple[Code, Code]]:
    """Yields each node around some code within its function, after the child through which it is reached."""
    for outer in code.ancestors():
        if outer.type in FUNCTIONS:
            return
        yield code, outer
        code = outer


def conditions(code: Code) -> Iterator[Test]:
    """Yields what is tested on the way to some code within its function."""
    for inner, outer in _steps_out(code):
        condition = outer.field("condition")
        if outer.type in _CONDITIONALS and condition and inner != condition:
            yield from tests(condition, holds=inner == outer.field("consequence"))
        elif outer.type == "binary_expression" and inner == outer.field("right") and (left := outer.field("left")):
            operator = key_of(outer.field("operator"))
            yield from tests(left, holds=operator == "&&") if operator in ("&&", "||", "??") else ()
        elif outer.type == "switch_body" and (subject := values.parent(outer).field("value")):
            yield Test(subject.bare(), None)
        elif outer.type in ("statement_block", "switch_case"):
            for earlier in outer.children:
                yield from exits(earlier) if earlier.node.end_byte <= inner.node.start_byte else ()


def exits(statement: Code, *kinds: str) -> Iterator[Test]:
    """Yields what is tested by the early exits of a statement, or by those of some kinds."""
    pending = [statement]
    while pending:
        code = pending.pop()
        if code.type == "if_statement" and (condition := code.field("condition")):
            for side, holds in (("consequence", False), ("alternative", True)):
                if leaves(code.field(side)) in (kinds or _EXITS):
                    yield from tests(condition, holds=holds)
        if code.type in ("if_statement", "try_statement", "statement_block", "else_clause"):
            pending += code.children


def tests(condition: Code, *, holds: bool) -> Iterator[Test]:
    """Yields the values in a condition that holds, or does not."""
    pending = [(condition, holds)]
    while pending:
        code, holds = pending.pop()
        code = code.bare()
        operator, left, right = key_of(code.field("operator")), code.field("left"), code.field("right")
        if operator == "!" and (argument := code.field("argument")):
            pending.append((argument, not holds))
        elif left and right and operator in ("&&", "||"):
            pending += [(left, holds), (right, holds)]
        elif left and right and right.text in _NOTHING and operator in ("==", "===", "!=", "!==", ">"):
            pending.append((left, holds != operator.startswith("=")))
        elif left and right:
            yield from (Test(side.bare(), None) for side in (left, right))
        elif values.method(code) in ("includes", "has", "Boolean") and code.arguments:
            yield from (Test(code, holds), Test(code.arguments[0], None))
        else:
            yield Test(code, holds)


def is_ruled_out(followed: values.Values, step: Step) -> bool:
    """Says whether a step depends on a parameter that its caller leaves out, or sets the other way."""
    for site, frame in step.sites():
        is_called = frame.call and frame.arguments == tuple(frame.call.arguments)
        if not (frame.call and is_called) or values.method(frame.call) in ("call", "apply"):
            continue
        if any(each.type == "spread_element" for each in frame.arguments):
            continue
        for condition, holds in _plain_conditions(site):
            name = followed.scripts.binding(condition)
            listed = frame.function.field("parameters")
            own = [each.field("pattern") or each.field("left") or each for each in listed.children] if listed else []
            if name not in own or re.search(rf"\b{re.escape(condition.text)} *[?|]*=[^=]", _body(frame.function)):
                continue
            given = [key_of(each) for each, _ in followed.sources(name, frame)] if name else []
            if given in ([], ["false"]) if holds else given == ["true"]:
                return True
    return False


def _body(function: Code) -> str:
    return (function.field("body") or function).text


def _plain_conditions(code: Code) -> Iterator[tuple[Code, bool]]:
    """Yields the names that are the whole condition of an `if` around some code, and what each has to be."""
    for inner, outer in _steps_out(code):
        condition = outer.field("condition")
        if outer.type == "if_statement" and condition and inner != condition and condition.bare().type == "identifier":
            yield condition.bare(), inner == outer.field("consequence")


def leads_to(first: Step, second: Step) -> bool:
    """Says whether one step can be followed by a later one, as it cannot from another branch."""
    for (one, holder), (other, other_holder) in zip(first.sites(), second.sites(), strict=False):
        if holder is not other_holder:
            break
        if one != other:
            return flows(one, other)
    return True


def flows(one: Code, other: Code) -> bool:
    """Says whether some code of a function can be followed by later code of it."""
    for inner, outer in _steps_out(one):
        if traces.contains(outer, other):
            is_branch = outer.type in _CONDITIONALS and inner != outer.field("condition")
            return not is_branch and outer.type != "switch_body"
        if outer.type in ("statement_block", "return_statement") and leaves(outer) in _EXITS[:2]:
            return False
    return True
