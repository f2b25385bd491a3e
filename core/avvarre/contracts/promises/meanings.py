"""Checks that a contract's clauses speak of values that exist, in a phase that knows them, as their types allow."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Iterator

from avvarre.contracts import codes, declared, model
from avvarre.contracts.declared import Contract, Expr
from avvarre.contracts.model import Backend, Diagnostic, Entity, Place, Route, Shape
from avvarre.contracts.promises import clauses, loading, spelling

_ROOTS = {
    declared.ALLOW: ("input", "actor"),
    declared.REQUIRES: ("input", "actor", "self"),
    declared.ENSURES: clauses.ROOTS,
    declared.INVARIANT: ("self",),
}
_MAX_NAMES = 3
_FAMILIES = {"integer": "number", "enum": "string"}
_SCALARS = ("string", "number", "boolean", "date")
_OPEN = Shape("json")  # Anything may be in it, and that is no doubt worth reporting.
_Type = Shape | Entity


@dataclasses.dataclass(frozen=True)
class _Rows:
    entity: Entity


def check(backend: Backend, contract: Contract, route: Route | None) -> list[Diagnostic]:
    """Returns what is wrong with a contract's clauses, its subject and the entities that it names."""
    checker = _Checker(backend, contract, route)
    named = [target for kind, target in contract.effects or () if target and kind in (model.READS, model.WRITES)]
    for name in named + [contract.id] * (contract.kind == declared.ENTITY):
        checker.entity(name)
    if contract.subject:
        checker.enter(declared.ALLOW, "subject", contract.place)
        checker.value(("db", "count", contract.subject.entity, contract.subject.where))
    for clause in contract.clauses:
        checker.enter(clause.phase, f"{clause.phase}.{clause.name}", clause.place)
        checker.clause(clause.expr)
    if checker.unknown:
        message = f"{contract.id}: {', '.join(sorted(checker.unknown)[:4])} could not be checked: the shape is unknown."
        keys = [key for root, key in (("input", "input"), ("result", "output")) if f"`{root}." in message]
        message += f" Declare its {' and '.join(f'`{key}`' for key in keys)}." * bool(keys)
        checker.found.append(Diagnostic("A7001", contract.place, f"{contract.id} shapes", message))
    return list(dict.fromkeys(checker.found))


def input_of(contract: Contract, route: Route | None) -> Shape:
    """Returns a contract's input, or else what its route validates. A path's parameter may be converted to any type."""
    parts = [contract.input] if contract.input else list(route.inputs.values()) if route else []
    if len(parts) == 1 and parts[0].kind not in ("object", model.UNKNOWN):
        return parts[0]
    fields = {name: shape for part in parts for name, shape in part.fields.items()}
    for name in loading.parameters(f"{contract.route[1] if contract.route else ''} {route.path if route else ''}"):
        fields[name] = fields[name] if name in fields and fields[name].kind != "string" else _OPEN
    has_rest = contract.input or (route and (model.QUERY if route.method == "GET" else model.BODY) in route.inputs)
    is_whole = has_rest and all(part.kind == "object" and not part.partial for part in parts)
    return Shape("object", fields=fields, partial=not is_whole)


class _Checker:
    def __init__(self, backend: Backend, contract: Contract, route: Route | None) -> None:
        self.found: list[Diagnostic] = []
        self.unknown: set[str] = set()
        self._backend, self._contract, self._route = backend, contract, route
        self._phase, self._topic, self._place = "", "", contract.place

    def enter(self, phase: str, topic: str, place: Place) -> None:
        self._phase, self._topic, self._place = phase, topic, place

    def _fault(self, code: str, message: str, fix: str = "", severity: str = "") -> Shape:
        subject = f"{self._contract.id} {self._topic}".strip()
        self.found.append(Diagnostic(code, self._place, subject, f"{subject}: {message}", fix, severity=severity))
        return _OPEN

    def entity(self, name: str) -> _Type:
        if found := self._backend.entity(name):
            return found
        if not (known := [each.name for each in self._backend.entities]):
            self.unknown.add(f"`{name}`")
            return _OPEN
        message = f"Prisma has no model `{name}`.{spelling.hint(name, known)}"
        return self._fault("A1003", message, spelling.fix(name, known))

    def clause(self, expr: Expr) -> None:
        match expr:
            case ("and" | "or", terms):
                for term in terms:
                    self.clause(term)
            case ("not", inner):
                self.clause(inner)
            case ("null" | "present", value):
                self.value(value)
            case ("compare", test, left, right):
                self._compare(test, clauses.render(left), self.value(left), right)
            case ("emitted", *_) if self._phase != declared.ENSURES:
                self._fault("A3003", "`emitted` is known only in `ensures`.")
            case ("db", *_):
                self.value(expr)

    def value(self, expr: Expr) -> _Type | _Rows:
        match expr:
            case ("path", root, names):
                return self._follow(self._root(root), [root], names)
            case ("literal", value):
                return Shape({str: "string", bool: "boolean", int: "number", float: "number"}.get(type(value), "json"))
            case ("list", _):
                return Shape("array")
            case ("db", _, name, filters):
                entity = self.entity(name)
                for field, test, value in filters:
                    self._compare(test, field, self._follow(entity, [name], field.split("."), is_filter=True), value)
            case (tag, inner, *field):
                self._measure(tag, inner, "".join(field))
        return Shape("number")

    def _measure(self, tag: str, inner: Expr, field: str) -> None:
        of, written = self.value(inner), clauses.render(inner)
        if _family(of) not in ("", "array", *["string"] * (tag == "len")):
            self._fault("A3008", f"`{tag}` needs a list, and `{written}` is {_a(of)}.")
        elif tag == "sum" and _family(of):
            element = of.entity if isinstance(of, _Rows) else next(iter(getattr(of, "members", ())), _OPEN)
            added = self._follow(element, [written], field.split(".") if field else ())
            if _family(added) not in ("", "number"):
                self._fault("A3008", f"`sum` needs numbers, and is given {_a(added)}.")

    def _root(self, root: str) -> _Type:
        contract, route = self._contract, self._route
        if root not in _ROOTS[self._phase]:
            return self._fault("A3003", f"`{root}` is not known here, only {', '.join(_ROOTS[self._phase])}.")
        if root in ("self", "old"):
            name = contract.subject.entity if contract.subject else contract.id * (contract.kind == declared.ENTITY)
            if not name:
                return self._fault("A3001", f"`{root}` needs a `subject`, such as `Order where id == input.id`.")
            return self._backend.entity(name) or _OPEN
        if root == "result":
            entity = self._backend.entity(contract.options.get("output", ""))
            if entity and contract.output and contract.output.fields == entity.fields:
                return entity
            return contract.output or (route.output if route else None) or Shape()
        return input_of(contract, route) if root == "input" and contract.kind != declared.POLICY else _OPEN

    def _follow(self, start: _Type, passed: list[str], names: Iterable[str], is_filter: bool = False) -> _Type | _Rows:
        names = list(names)
        whole = ".".join([*passed, *names])
        if len(names) > _MAX_NAMES:
            return self._fault("A3004", f"`{whole}` goes more than {_MAX_NAMES} names deep.")
        at: _Type | _Rows = start
        for name in names:
            owner, fields = ".".join(passed), dict(self._fields(at))
            if _family(at) == "array" and (is_filter or name != "length"):
                return self._fault("A3009", f"`{whole}` crosses the list `{owner}`. Use `db.exists`, `count` or `sum`.")
            if name not in fields:
                return self._missing(at, owner, name, fields)
            at, passed = fields[name], [*passed, name]
        return at

    def _fields(self, of: _Type | _Rows) -> Iterator[tuple[str, _Type | _Rows]]:
        if isinstance(of, Entity):
            for name, (target, is_list) in of.relations.items():
                other = self._backend.entity(target)
                yield name, _OPEN if other is None else _Rows(other) if is_list else other
        elif isinstance(of, Shape) and of.kind == "union":
            yield from ((name, _OPEN) for member in of.members for name, _ in self._fields(member))
        if not isinstance(of, _Rows):
            yield from of.fields.items()

    def _missing(self, of: _Type | _Rows, owner: str, name: str, fields: Iterable[str]) -> Shape:
        if isinstance(of, Shape) and of.kind not in _SCALARS:
            if of.kind == "json":
                return _OPEN
            if any(each.partial or each.transformed or each.kind == model.UNKNOWN for each in (of, *of.members)):
                self.unknown.add(f"`{owner}.{name}`")
                return _OPEN
        if name == "length" and _family(of) in ("array", "string"):
            return self._fault("A3002", f"`{owner}` has no field `length`.", f"Write `len({owner})`.")
        if name == owner:
            return self._fault("A3002", f"`{owner}.{name}` repeats its root.", f"Remove one `{name}.`.")
        message = f"`{owner}` has no field `{name}`.{spelling.hint(name, fields)}"
        return self._fault("A3002", message, spelling.fix(name, fields))

    def _compare(self, test: str, written: str, left: _Type | _Rows, right: Expr) -> None:
        if right[0] == "list":
            for each in right[1]:
                self._compare("==", written, left, each)
            return
        other, shown = self.value(right), clauses.render(right)
        families = {_family(left), _family(other)} - {""}
        if test == "in":
            if _family(other) not in ("", "array"):
                self._fault("A3008", f"`in` needs a list, and `{shown}` is {_a(other)}.")
        elif right[0] == "literal" and re.fullmatch(rf'"({"|".join(clauses.ROOTS)})(\.\w+)+"', shown):
            self._fault("A3007", f"{shown} is a text, though it looks like a path.", self._unquoted(right[1]))
        elif len(families) > 1 and families != {"date", "string"}:
            self._fault("A3008", f"`{written}` is {_a(left)}, and `{shown}` is {_a(other)}.")
        elif test not in ("==", "!=") and (families - {"number", "date", "string"} or shown == "null"):
            self._fault("A3008", f"`{test}` needs numbers, dates or texts, not `{written}` and `{shown}`.")
        elif isinstance(left, Shape) and left.kind == "enum" and right[0] == "literal" and right[1] is not None:
            self._member(written, left, right[1])

    def _unquoted(self, path: str) -> str:
        root, _, rest = path.partition(".")
        is_yaml = loading.is_contract_file(self._place.file)
        return "Remove the quotes." if is_yaml else f'Write `e.{root}("{rest}")`.'

    def _member(self, written: str, enum: Shape, value: object) -> None:
        if enum.values and value not in enum.values and not enum.transformed:
            known = [str(each) for each in enum.values]
            message = f"`{written}` is never `{value}`.{spelling.hint(str(value), known)}"
            self._fault("A3008", message, spelling.fix(str(value), known), codes.WARNING * enum.partial)


def _family(of: _Type | _Rows) -> str:
    """Returns the kind of a type as far as operators care, or nothing if it could be several."""
    if not isinstance(of, Shape):
        return "array" if isinstance(of, _Rows) else "object"
    if of.transformed or (of.kind == "enum" and not all(isinstance(each, str) for each in of.values)):
        return ""
    kind = _FAMILIES.get(of.kind, of.kind)
    return kind if kind in (*_SCALARS, "array", "object") else ""


def _a(of: _Type | _Rows) -> str:
    return {"array": "a list", "object": "an object", "string": "a text"}.get(_family(of), f"a {_family(of)}")
