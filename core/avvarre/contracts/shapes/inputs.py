"""What each route validates its request against, and what it says that it answers with."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator

from avvarre.contracts.model import BODY, PARAMS, QUERY, Shape
from avvarre.contracts.scripts import FUNCTIONS, Code, Scripts, key_of
from avvarre.contracts.shapes import flow, refinements, zod
from avvarre.contracts.shapes.flow import PARTS, Datum, Flow, Frame
from avvarre.contracts.snapshots import SCRIPTS
from avvarre.contracts.web.registrations import Registration

_Found = Iterator[tuple[str, Shape]]
_SUCCESS = re.compile(r"\b(?:2\d\d|OK|CREATED|ACCEPTED)\b", re.IGNORECASE)
_OTHER_PARTS = ("header", "headers", "cookie", "cookies", "file", "files")


def add(scripts: Scripts, registered: list[Registration]) -> list[Registration]:
    """Returns the same routes with their `inputs` and `output`."""
    if not registered or not scripts.snapshot.mentioning(SCRIPTS, b"zod", b"standard-validator", b"hono/validator"):
        return registered
    known: dict[Code, list[tuple[str, Shape]]] = {}
    completed = []
    for each in registered:
        found = list(_defined(scripts, each.definition))
        for code in each.middleware:
            if code not in known:
                known[code] = list(_attached(scripts, code))
            found += known[code]
        found += _parsed(Flow(scripts), each.handler, [Datum(request=())]) if each.handler else ()
        inputs: dict[str, Shape] = {}
        for part, shape in found:
            inputs[part] = _both(inputs[part], shape) if part in inputs else shape
        route = dataclasses.replace(each.route, inputs=inputs, output=_output(scripts, each))
        completed.append(dataclasses.replace(each, route=route))
    return completed


def _both(first: Shape, second: Shape) -> Shape:
    is_object = first.kind == second.kind == "object"
    return refinements.merged(first, second) if is_object else first


def _defined(scripts: Scripts, definition: Code | None) -> _Found:
    """Yields the inputs of `createRoute`'s object."""
    request = scripts.member(scripts.resolve(definition), "request")
    for part in (PARAMS, QUERY, BODY):
        if isinstance(value := scripts.member(request, part), Code):
            yield part, _inside(scripts, value) or Shape(partial=True, place=value.place)


def _inside(scripts: Scripts, code: Code, depth: int = 0) -> Shape | None:
    """Returns the first schema in OpenAPI's `{content: {type: {schema}}}`, or given to a helper that makes that."""
    value = scripts.resolve(code)
    if shape := zod.find(scripts, code):
        return shape
    if not isinstance(value, Code) or depth > 5:
        return None
    entries = value.children if value.type == "object" else []
    inner = [each.field("value") or each for each in entries if key_of(each.field("key")) != "headers"]
    return next(filter(None, (_inside(scripts, each, depth + 1) for each in inner or value.arguments)), None)


def _attached(scripts: Scripts, middleware: Code) -> _Found:
    """Yields what some middleware validates."""
    value, values = scripts.resolve(middleware), Flow(scripts)
    if not isinstance(value, Code):
        return
    if value.type in FUNCTIONS:
        yield from _parsed(values, value, [Datum(request=())])
        return
    arguments = [values.value(each, Frame()) for each in value.arguments]
    maker = scripts.resolve(value.field("function"))
    found = list(_parsed(values, maker, arguments)) if isinstance(maker, Code) and maker.type in FUNCTIONS else []
    part = next((PARTS[text] for text in map(values.text, arguments) if text in PARTS), None)
    for function in map(scripts.resolve, value.arguments):
        if isinstance(function, Code) and function.type in FUNCTIONS:
            found += _parsed(values, function, [Datum(request=(part,) if part else ())])
    yield from found or _handed(values, key_of(value.field("function")).lower(), arguments, part)


def _handed(values: Flow, name: str, arguments: list[Datum], part: str | None) -> _Found:
    """Yields the schemas given to a validator whose code could not be followed."""
    if re.search("response|output|header|cookie", name) or any(values.text(each) in _OTHER_PARTS for each in arguments):
        return
    part = part or next((PARTS[word] for word in ("query", "param", "body") if word in name), None)
    for argument in arguments:
        shape = values.schema(argument)
        by_part = [(PARTS[key], values.schema(values.member(argument, key))) for key in (BODY, QUERY, PARAMS)]
        if shape is None:
            yield from ((key, each) for key, each in by_part if each)
        elif part is None and shape.fields and all(key in PARTS or key in _OTHER_PARTS for key in shape.fields):
            yield from _matched(shape, Datum(request=()))
        elif part or "valid" in name:
            yield part or BODY, shape
    if re.fullmatch(r"[zs]validator", name) and part and not any(map(values.schema, arguments)):
        yield part, Shape(partial=True)


def _parsed(values: Flow, function: Code, given: list[Datum]) -> _Found:
    for call, frame in values.calls(function, given):
        if parsing := values.parsing(call, frame):
            yield from _matched(parsing[0], values.value(parsing[1], frame))
        elif len(call.arguments) > 1 and key_of(call.field("function")).endswith(("Validator", "validator", "zv")):
            target, schema = (values.value(each, frame) for each in call.arguments[:2])
            if values.text(target) in PARTS and (shape := values.schema(schema)):
                yield PARTS[values.text(target)], shape


def _matched(shape: Shape, parsed: Datum) -> _Found:
    """Yields what parsing a value says about each part of the request."""
    if parsed.is_request:
        yield from ((PARTS[key], field) for key, field in shape.fields.items() if key in PARTS)
    elif parsed.request and len(parsed.request) == 1:
        yield parsed.request[0], shape
    elif parsed.request and len(parsed.request) == 2:
        yield parsed.request[0], Shape("object", fields={parsed.request[1]: shape}, partial=True, place=shape.place)
    elif parsed.fields:
        for key in filter(shape.fields.__contains__, parsed.fields):
            yield from _matched(shape.fields[key], parsed.fields[key])


def _output(scripts: Scripts, registration: Registration) -> Shape | None:
    described = [each.arguments[0] for each in registration.middleware if each.arguments and "responses" in each.text]
    for definition in filter(None, [registration.definition, *described]):
        responses = scripts.member(scripts.resolve(definition), "responses")
        for entry in responses.children if isinstance(responses, Code) else ():
            if _SUCCESS.search(key_of(entry.field("key"))) and (value := entry.field("value")):
                return _inside(scripts, value)
    handler, values = registration.handler, Flow(scripts)
    for call in flow.descendants(handler, "call_expression") if handler and "arse" in handler.text else ():
        answer = call.arguments[0].bare() if flow.method_of(call)[1] in ("json", "send") and call.arguments else None
        if answer and flow.method_of(answer)[1].startswith("parse") and (parsing := values.parsing(answer, Frame())):
            return parsing[0]
    return None
