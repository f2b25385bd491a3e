"""Writes Vitest files from contracts: what to test as data, then the code under `runtime/` that runs it."""

from __future__ import annotations

import collections
import functools
import importlib.resources
import json
import math
from collections.abc import Iterable, Iterator

from avvarre import redact, text
from avvarre.contracts import declared, model
from avvarre.contracts.declared import Clause, Contract, Declarations, Expr
from avvarre.contracts.generating import operations, outputs, paths
from avvarre.contracts.model import Backend, Shape
from avvarre.contracts.promises import clauses
from avvarre.records import Json

SUFFIX = ".contract.test.ts"
FIXTURES = "contracts.fixtures"
_HEADERS = {"stripe": "Stripe-Signature", "github": "X-Hub-Signature-256", "hmac-sha256": ""}
# For each test function: what it imports, and the files of `runtime/` that it needs.
_RUNTIME = {
    "authorization": ("import {isDeepStrictEqual} from 'node:util';\n", ("calls", "actions", "inputs", "clauses")),
    "webhook": ("import {createHmac} from 'node:crypto';\n", ("calls", "webhooks")),
}
_FILE = """\
// Written by `avvarre contracts testgen`. Do not edit it: change the contracts or the fixtures.
// {stamp}
// @ts-nocheck
/* eslint-disable */
{imports}import {{describe, expect, it}} from 'vitest';
import fixtures from './{fixtures}';

{tests}
// What follows runs the tests above.

{runtime}"""


def render(backend: Backend, declarations: Declarations, fixtures: str) -> dict[str, str]:
    """Returns the text of a file for each scope, by its name. `fixtures` is what they import."""
    scopes = collections.defaultdict(list)
    for contract in sorted(declarations.contracts, key=lambda each: (each.id, each.kind)):
        if lines := list(_tests(backend, declarations, contract)):
            scopes[text.slug(redact.clean(contract.id).split(".")[0]) or "other"].append((contract, lines))
    return {outputs.file_name(scope) + SUFFIX: _file(suites, fixtures) for scope, suites in scopes.items()}


def asset(name: str) -> str:
    """Returns a file of `runtime/`."""
    return importlib.resources.files(__package__).joinpath("runtime", name).read_text(encoding="utf-8")


def literal(value: object) -> str:
    """Writes a value as JavaScript. `@` and `#` are escaped, as Vitest finds directives even in strings."""
    return json.dumps(_cleaned(value)).replace("@", "\\u0040").replace("#", "\\u0023")


@functools.lru_cache(maxsize=1024)
def _redacted(value: str) -> str:
    return redact.source(value)


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {key: _cleaned(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(each) for each in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return _redacted(value) if isinstance(value, str) else value


def _file(suites: list[tuple[Contract, list[str]]], fixtures: str) -> str:
    tests = "\n".join(
        f"describe({literal(contract.id)}, () => {{\n{''.join(f'  {line}{chr(10)}' for line in lines)}}});\n"
        for contract, lines in suites
    )
    kinds = sorted({"webhook" if contract.kind == declared.INTEGRATION else "authorization" for contract, _ in suites})
    parts = dict.fromkeys(part for kind in kinds for part in _RUNTIME[kind][1])
    content = _FILE.format(
        stamp=outputs.STAMP,
        imports="".join(_RUNTIME[kind][0] for kind in kinds),
        fixtures=fixtures,
        tests=tests,
        runtime="\n".join(asset(f"{part}.js") for part in parts),
    )
    return outputs.stamped(content, tests + fixtures)


def _call(function: str, *arguments: object) -> str:
    return f"{function}(contract, {', '.join(map(literal, arguments))});"


def _todo(title: str, reason: str) -> str:
    return f"it.todo({literal(f'{title}: {reason}')});"


def _constant(fields: Json) -> Iterator[str]:
    yield "const contract = {"
    yield from (f"  {key}: {literal(value)}," for key, value in fields.items() if value not in (None, "", False))
    yield "};"


def _tests(backend: Backend, declarations: Declarations, contract: Contract) -> Iterator[str]:
    address = operations.address_of(contract)
    if contract.kind == declared.ENTITY:
        yield from _untested_invariants(declarations, contract)
    elif contract.kind not in (declared.ACTION, declared.QUERY) and not contract.webhook:
        return
    elif not address:
        yield _todo(contract.id, "it has no route to call")
    elif contract.webhook:
        yield from _webhook(contract, contract.webhook, address)
    else:
        yield from _action(backend, declarations, contract, address)


def _webhook(contract: Contract, hook: declared.Webhook, address: tuple[str, str]) -> Iterator[str]:
    form = paths.forms(address[1])[-1]
    header = hook.scheme in _HEADERS and (hook.header or _HEADERS[hook.scheme])
    where = {"id": contract.id, "method": address[0], "path": paths.template(form)}
    signing = {"scheme": hook.scheme, "header": header, "secretEnv": hook.secret_env}
    yield from _constant(where | {"isPattern": bool(paths.parameters(form))} | signing)
    yield _call("webhook", f"{contract.id} webhook")


def _opaque(expr: Expr) -> str:
    """Returns why a clause cannot be tested, or nothing."""
    guard = next((each for each in clauses.walk(expr) if each[0] == "guard"), None)
    return f"a guard cannot be evaluated ({text.one_line(guard[1], 80)})" if guard else ""


def _named(found: Iterable[Clause]) -> list[Clause]:
    return sorted(found, key=lambda clause: clause.name)


def _action(
    backend: Backend, declarations: Declarations, contract: Contract, address: tuple[str, str]
) -> Iterator[str]:
    route = operations.route_of(backend, contract)
    policy = None if contract.public else declarations.find(declared.POLICY, contract.policy)
    allow = _named(policy.phase(declared.ALLOW)) if policy else []
    requires = _named(contract.phase(declared.REQUIRES))
    opaque = next(filter(None, (_opaque(each.expr) for each in allow)), "" if allow else "the policy has no clause")
    yield from _constant(
        {"id": contract.id, "writes": contract.kind == declared.ACTION, "public": contract.public}
        | _request(operations.describe(*address, route, contract.input))
        | {"subject": _subject(backend, contract), "opaque": bool(policy) and opaque}
        | {"allow": _readable(allow), "requires": _readable(requires)}
    )
    if policy or contract.public:
        yield _call("authorization", f"{contract.id} {f'policy {policy.id}' if policy else 'is public'}")
    else:
        yield _todo(f"{contract.id} policy", "it has no known policy, and is not public")
    for function, found in (("precondition", requires), ("postcondition", _named(contract.phase(declared.ENSURES)))):
        for clause in found:
            title, reason = f"{contract.id} {clause.phase} {clause.name}", _obstacle(contract, clause)
            yield _todo(title, reason) if reason else _call(function, title, clause.expr)
    for entity in sorted(declarations.of_kind(declared.ENTITY), key=lambda each: each.id):
        for clause in _named(entity.clauses) if _may_write(contract, entity.id) else ():
            if not _opaque(clause.expr):
                yield _call("invariant", f"{contract.id} keeps {entity.id}.{clause.name}", entity.id, clause.expr)
    if contract.kind == declared.QUERY:
        yield _call("readOnly", f"{contract.id} changes nothing")
    elif contract.idempotency:
        yield _call("idempotency", f"{contract.id} is idempotent")


def _readable(found: list[Clause]) -> list[tuple[str, Expr]]:
    return [(clause.name, clause.expr) for clause in found if not _opaque(clause.expr)]


def _obstacle(contract: Contract, clause: Clause) -> str:
    roots = {each[1] for each in clauses.walk(clause.expr) if each[0] == "path"}
    return _opaque(clause.expr) or ("it needs a subject" if roots & {"self", "old"} and not contract.subject else "")


def _may_write(contract: Contract, entity: str) -> bool:
    """Says whether an action is declared to write a model. Without declared effects, any action may."""
    if contract.kind != declared.ACTION or not contract.route:
        return False
    targets = [target.lower() for kind, target in contract.effects or () if kind == model.WRITES]
    return contract.effects is None or "" in targets or entity.lower() in targets


def _untested_invariants(declarations: Declarations, entity: Contract) -> Iterator[str]:
    is_written = any(_may_write(each, entity.id) for each in declarations.contracts)
    for clause in _named(entity.clauses):
        if reason := _opaque(clause.expr) or ("" if is_written else "no action with a route writes it"):
            yield _todo(f"{entity.id}.{clause.name}", reason)


def _subject(backend: Backend, contract: Contract) -> Json | None:
    if not contract.subject:
        return None
    entity = backend.entity(contract.subject.entity)
    key = entity.keys[0] if entity and entity.keys else ("id",)
    return {"model": contract.subject.entity, "where": contract.subject.where, "key": key}


def _request(operation: operations.Operation) -> Json:
    body = operation.body
    return {
        "method": operation.method,
        "paths": [
            [part if isinstance(part, str) else {"name": part.name, "wide": part.wide} for part in form]
            for form in operation.forms
        ],
        "params": list(operation.params),
        "query": sorted(operation.query),
        "hasBody": operation.has_body,
        "takesMore": bool(body and (body.partial or body.kind != "object")) or (operation.has_body and not body),
        "input": _shape(Shape("object", fields=operation.fields)),
    }


def _shape(shape: Shape) -> Json:
    names = ("kind", "optional", "nullable", "values", "format", "exclusive")
    found: Json = {name: getattr(shape, name) for name in names if getattr(shape, name)}
    limits = {"minimum": shape.minimum, "maximum": shape.maximum}
    found |= {name: limit for name, limit in limits.items() if limit is not None and math.isfinite(limit)}
    if shape.members:
        found["members"] = [_shape(member) for member in shape.members]
    if shape.kind == "object":
        found["fields"] = [(name, _shape(shape.fields[name])) for name in sorted(shape.fields)]
    return found
