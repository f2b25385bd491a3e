"""Follows a request with no credentials through a function, to see whether it is turned away.

The request's token, session, user and signature are absent, which decides the branches that test them.
"""

from __future__ import annotations

import dataclasses
import enum
import re

from avvarre.contracts.scripts import FUNCTIONS, Code, key_of
from avvarre.contracts.web import credentials, values
from avvarre.contracts.web.credentials import ABSENT, Fact, Request, Truth
from avvarre.contracts.web.machine import Machine
from avvarre.contracts.web.values import Closure, Foreign, Given, Scope

_MAX_DEPTH = 6
_MEMBERS = ("member_expression", "subscript_expression")
_ANSWERS = frozenset("json send sendStatus end redirect text body html render".split())


class End(enum.Enum):
    """How following some code ends."""

    RETURNS = enum.auto()
    THROWS = enum.auto()
    ANSWERS = enum.auto()
    HANDS_ON = enum.auto()


class _Stop(Exception):  # noqa: N818 - It is control flow, and no error.
    def __init__(self, end: End, *, refuses: bool = False, fact: Fact = None) -> None:
        self.end, self.refuses, self.fact = end, refuses, fact


@dataclasses.dataclass
class Outcome:
    """What became of the stranger.

    Attributes:
        is_refused: Whether the way that it takes ends in a refusal.
        may_be_refused: Whether a 401 or a 403 lies behind a condition that could not be decided.
        is_checked: Whether anything looked at its credentials.
        bypasses: The undecided conditions under which it is handed on first.
    """

    is_refused: bool = False
    may_be_refused: bool = False
    is_checked: bool = False
    bypasses: list[tuple[Code, Scope]] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class _Frame:
    scope: Scope
    facts: dict[str, Fact]


class Visit:
    """One stranger's way through one function. `judge` says whether a package's middleware turns it away."""

    def __init__(self, machine: Machine, judge: credentials.Judge, *, is_handler: bool) -> None:
        self._machine, self._judge, self._is_handler = machine, judge, is_handler
        self._outcome = Outcome()
        self._calls: list[Code] = []
        self._decided = 0  # How many of the branches around were taken for want of credentials.
        self._checks = 0  # How many such branches there have been.
        self._is_catching = False  # Whether an error here is answered with a 401 or a 403.
        self._marked = False  # Whether a 401 or a 403 has been set.
        self._unset: set[str] = set()  # Variables that have been declared, and given nothing yet.

    def follow(self, function: Closure) -> Outcome:
        """Returns what a middleware or a handler does with the stranger."""
        count = len(values.parameters(function.code))
        given: list[Fact] = [Request(), Request(), credentials.NEXT if count > 2 else None]
        try:
            self._enter(function, given, {}, None)
            # Middleware that neither answers nor hands on has stopped the request.
            is_silent = not self._is_handler and self._outcome.is_checked and "next" in function.code.text
            self._outcome.is_refused = self._marked and self._outcome.is_checked
            self._outcome.may_be_refused |= is_silent and not self._outcome.bypasses
        except _Stop as stop:
            self._outcome.is_refused = stop.refuses
        return self._outcome

    def _enter(self, function: Closure, given: list[Fact], known: dict[str, Fact], real: list[Given] | None) -> Fact:
        body = function.code.field("body")
        if body is None or len(self._calls) > _MAX_DEPTH or function.code in self._calls:
            return None
        frame = _Frame(self._machine.frame(function, real), dict(known))
        for index, parameter in enumerate(values.parameters(function.code)):
            self._bind(parameter, given[index] if index < len(given) else None, frame)
        self._calls.append(function.code)
        checks, is_block = self._checks, body.type == "statement_block"
        try:
            fact = (self._statement(body, frame) or Truth(False)) if is_block else self._value(body, frame)
        except _Stop as stop:
            if stop.end is not End.RETURNS:
                raise
            fact = stop.fact
        finally:
            self._calls.pop()
        if fact == Truth(False):
            return ABSENT if self._checks > checks else None
        # Nobody is found by a token that is not there.
        return ABSENT if fact is None and given[:1] == [ABSENT] else fact

    def _bind(self, pattern: Code | None, fact: Fact, frame: _Frame) -> None:
        if pattern is None:
            return
        if pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
            frame.facts[pattern.text] = credentials.NEXT if pattern.text == "next" else fact
        elif pattern.type in ("object_pattern", "array_pattern"):
            for entry in pattern.children:
                key = key_of(entry.field("key") or entry.field("left") or entry)
                self._bind(entry.field("value") or entry, credentials.member(fact, key), frame)
        else:
            inner = pattern.field("pattern") or pattern.field("left")
            self._bind(inner or (pattern.children[0] if pattern.type == "rest_pattern" else None), fact, frame)

    def _statement(self, code: Code | None, frame: _Frame) -> Fact:
        if code is None:
            return None
        self._machine.scripts.snapshot.keep_time()
        kind = code.type
        if kind in ("statement_block", "else_clause", "lexical_declaration", "variable_declaration"):
            inner = _Frame(Scope(frame.scope), frame.facts)
            self._machine.hoist(code.children, inner.scope)
            for each in code.children:
                self._statement(each, inner)
        elif kind == "variable_declarator":
            self._bind(code.field("name"), self._value(code.field("value"), frame), frame)
            if key_of(code.field("value")) in ("", "null", "undefined") and len(code.text) < 100:
                self._unset.add(key_of(code.field("name")))
        elif kind == "if_statement":
            self._branch(code, frame)
        elif kind == "try_statement":
            self._try(code, frame)
        elif kind == "throw_statement":
            raise self._failure(End.THROWS, code)
        elif kind == "return_statement":
            fact = self._value(next(iter(code.children), None), frame)
            if re.search(r"\bstatus\b|Response", code.text) and credentials.REFUSAL.search(code.text):
                raise self._failure(End.ANSWERS, code)
            raise _Stop(End.RETURNS, fact=credentials.because(fact, code) if self._decided else fact)
        elif body := code.field("body") if kind.endswith("_statement") else None:
            self._maybe(body, code, frame)
        elif kind == "switch_body" or kind.startswith("switch_"):
            for each in code.children:
                self._maybe(each, code, frame)
        elif kind not in FUNCTIONS:
            self._value(code.children[0] if kind == "expression_statement" and code.children else code, frame)
        return None

    def _branch(self, code: Code, frame: _Frame) -> Fact:
        condition = code.field("condition") or code
        arms = [code.field("consequence"), code.field("alternative")]
        known = credentials.truth(self._value(code.field("condition"), frame))
        if known is None:
            stops = [self._maybe(arm, condition, frame) for arm in arms]
            if stops[0] and stops[1]:
                raise min(stops[0], stops[1], key=lambda stop: stop.refuses)
            return None
        self._outcome.is_checked |= known.by_credentials
        self._checks += known.by_credentials
        arm, skipped = arms[not known.holds], arms[known.holds]
        if known.by_credentials and skipped:  # What only a caller with credentials is given stays empty.
            frame.facts |= dict.fromkeys(self._unset & set(re.findall(r"(\w+) *=(?![=>])", skipped.text)), ABSENT)
        self._decided += known.by_credentials
        try:
            return self._value(arm, frame) if code.type == "ternary_expression" else self._statement(arm, frame)
        except _Stop as stop:
            # Answering with no `return` does not stop middleware from handing the request on.
            is_plain = arm and not arms[1] and not re.search(r"\b(?:return|throw|next)\b", arm.text)
            if not is_plain or stop.end is not End.ANSWERS or self._is_handler or len(self._calls) > 1:
                raise
            return None
        finally:
            self._decided -= known.by_credentials

    def _maybe(self, arm: Code | None, condition: Code, frame: _Frame) -> _Stop | None:
        """Follows code that may not run, and notes what it could do."""
        marked, inner = self._marked, _Frame(frame.scope, dict(frame.facts))
        try:
            self._statement(arm, inner)
        except _Stop as stop:
            if stop.end is End.HANDS_ON:
                self._outcome.bypasses.append((condition, frame.scope))
            elif re.search(r"NODE_ENV|\bis(?:Prod|Dev)|['\"](?:production|development)['\"]", condition.text):
                self._outcome.may_be_refused |= self._marked or "404" in (arm or condition).text
            elif (
                credentials.BAD_PROOF.search((arm or condition).text[:300])
                or stop.refuses
                or (self._marked and not credentials.NOT_ABOUT_IDENTITY.search(condition.text))
            ):
                self._outcome.may_be_refused = True
            return stop
        finally:
            self._marked = marked
        frame.facts.update({name: fact for name, fact in inner.facts.items() if fact == ABSENT})
        return None

    def _try(self, code: Code, frame: _Frame) -> None:
        handler = code.field("handler")
        around, is_refusing = self._is_catching, bool(handler and credentials.REFUSAL.search(handler.text))
        self._is_catching = is_refusing
        try:
            try:
                self._statement(code.field("body"), frame)
            finally:
                self._is_catching = around
        except _Stop as stop:
            if stop.end is not End.THROWS or handler is None:
                raise
            self._bind(handler.field("parameter"), Truth(True, stop.refuses), frame)
            self._decided += stop.refuses
            try:
                self._statement(handler.field("body"), frame)
            finally:
                self._decided -= stop.refuses
        else:
            if (is_refusing and not self._outcome.is_checked) or (
                handler and credentials.BAD_PROOF.search(handler.text)
            ):
                self._outcome.may_be_refused = True

    def _failure(self, end: End, code: Code) -> _Stop:
        """Returns the end that some code puts to the request, and whether that is for want of credentials."""
        text = code.text[:600]
        self._marked |= bool(credentials.REFUSAL.search(text))
        if self._decided:
            is_error = end is End.THROWS or credentials.FAILURE.search(text)
            refuses = self._marked or not self._is_handler or (is_error and not credentials.MISSING.search(text))
        else:
            refuses = self._outcome.is_checked and (self._marked or not self._is_handler)
        return _Stop(end, refuses=bool(refuses) and (self._marked or not credentials.BUSY.search(text)))

    def _value(self, code: Code | None, frame: _Frame) -> Fact:
        if code is None:
            return None
        code = code.bare()
        kind = code.type
        if kind in ("identifier", "shorthand_property_identifier") and frame.facts.get(code.text) is not None:
            return frame.facts[code.text]
        if kind == "call_expression":
            return self._call(code, frame)
        if kind in _MEMBERS:
            owner = self._value(code.field("object"), frame)
            if owner == ABSENT and self._is_catching and "?." not in code.text:
                self._outcome.is_checked = True
                raise _Stop(End.THROWS, refuses=True)
            if owner is None and self._value(code.field("index"), frame) == ABSENT:
                return ABSENT
            if (owner is not None and not isinstance(owner, Truth)) or owner == ABSENT:
                name = code.field("property")
                return credentials.member(owner, name.text if name else self._text(code.field("index"), frame))
        if kind in (*_MEMBERS, "identifier", "true", "false", "null", "undefined"):
            return self._setting(code, frame)
        return self._operation(code, frame)

    def _setting(self, code: Code, frame: _Frame) -> Fact:
        """Returns what is known of a name that has nothing to do with the request, such as a factory's option."""
        root = re.match(r"[\w$]+", code.text)
        holder = frame.scope.holder(root[0]) if root else None
        is_option = holder and holder.parent and holder.parent.parent and root and root[0] not in frame.facts
        if "(" in code.text or not (is_option or code.type in ("true", "false", "null", "undefined")):
            return None
        known = values.truth(self._machine.evaluate(code, frame.scope))
        return None if known is None else Truth(known)

    def _operation(self, code: Code, frame: _Frame) -> Fact:
        kind, operator = code.type, key_of(code.field("operator"))
        if kind == "ternary_expression":
            return self._branch(code, frame)
        if kind == "unary_expression":
            fact = self._value(code.field("argument"), frame)
            known = credentials.truth(fact)
            return known and Truth(not known.holds, known.by_credentials) if operator == "!" else fact
        if kind == "binary_expression":
            left = self._value(code.field("left"), frame)
            known = credentials.truth(left)
            if known and operator in ("&&", "||", "??") and known.holds == (operator != "&&"):
                return left
            return credentials.combined(operator, left, self._value(code.field("right"), frame), code)
        if kind == "assignment_expression":
            fact, target = self._value(code.field("right"), frame), code.field("left") or code
            self._marked |= "status" in target.text and bool(credentials.REFUSAL.search(code.text))
            self._unset.discard(target.text)
            self._bind(target if target.type not in _MEMBERS else None, fact, frame)
            return fact
        if kind == "object":
            return {key_of(e.field("key") or e): self._value(e.field("value") or e, frame) for e in code.children}
        if kind == "new_expression" and key_of(code.field("constructor")) == "Promise":
            self._callbacks(code, [None, credentials.REJECT], frame)
        if kind in ("spread_element", "template_substitution", "template_string"):
            return next(filter(None, [self._value(each, frame) for each in code.children]), None)
        return None

    def _text(self, code: Code | None, frame: _Frame) -> str:
        value = self._machine.evaluate(code, frame.scope) if code and "(" not in code.text else None
        return value if isinstance(value, str) and values.HOLE not in value else key_of(code)

    def _call(self, code: Code, frame: _Frame) -> Fact:
        callee = (code.field("function") or code).bare()
        name = key_of(callee.field("property") or callee)
        try:
            owner = self._value(callee.field("object"), frame) if callee.type in _MEMBERS else None
        except _Stop as stop:
            if name != "catch" or stop.end is not End.THROWS:
                raise
            self._decided += stop.refuses
            try:
                return self._callbacks(code, [Truth(True, stop.refuses)], frame) or ABSENT
            finally:
                self._decided -= stop.refuses
        if name in ("catch", "finally"):
            return owner
        given = [self._value(each, frame) for each in code.arguments]
        role = frame.facts.get(name) if callee.type == "identifier" else None
        if role == credentials.NEXT and (not given or credentials.truth(given[0]) in (ABSENT, Truth(False))):
            raise _Stop(End.HANDS_ON)
        if role in (credentials.NEXT, credentials.REJECT):
            raise self._failure(End.ANSWERS if role == credentials.NEXT else End.THROWS, code)
        if isinstance(owner, Request):
            return self._on_request(owner, name, code, frame)
        if callee.type in FUNCTIONS:
            return self._enter(Closure(callee, frame.scope), given, frame.facts, None)
        if name == "then":
            return self._callbacks(code, [owner], frame)
        return ABSENT if owner == ABSENT else self._other_call(code, name, given, frame)

    def _on_request(self, owner: Request, name: str, code: Code, frame: _Frame) -> Fact:
        if name in ("status", "code", "writeHead"):
            self._marked |= any(credentials.REFUSAL.search(each.text) for each in code.arguments)
            return owner
        if not owner.members and (name in _ANSWERS and (code.arguments or name in ("end", "send"))):
            raise self._failure(End.ANSWERS, code)
        if not owner.members and credentials.REFUSAL.search(name):
            raise self._failure(End.ANSWERS, code)
        if name in ("get", "header", "query", "cookie") and code.arguments:
            return credentials.member(credentials.member(owner, name), self._text(code.arguments[0], frame))
        return credentials.member(owner, name)

    def _other_call(self, code: Code, name: str, given: list[Fact], frame: _Frame) -> Fact:
        callee = (code.field("function") or code).bare()
        is_absent, is_concerned = ABSENT in given, any(map(credentials.is_of_request, given))
        if not is_concerned and not credentials.AUTH.search(name):
            if any(each.type in FUNCTIONS and "next" in each.text for each in code.arguments):
                self._callbacks(code, [], frame)
            return None
        function = self._machine.evaluate(callee, frame.scope)
        if function is None or function is values.NOTHING:
            found = self._machine.scripts.resolve(callee)
            is_function = isinstance(found, Code) and found.type in FUNCTIONS
            function = (
                Closure(found, self._machine.module(found.file)) if isinstance(found, Code) and is_function else None
            )
        if isinstance(function, Closure):
            real = [Given(each, self._constant(each, frame)) for each in code.arguments]
            is_local = function.code.file == code.file and any(
                each in self._calls for each in function.code.ancestors()
            )
            return self._enter(function, given, frame.facts if is_local else {}, real)
        if isinstance(function, Foreign) and function.arguments and len(given) > 1 and given[0] == Request():
            return self._middleware(function, code, frame)
        if credentials.throws(name, function, is_absent=is_absent):
            self._outcome.is_checked = True
            if code.arguments and code.arguments[-1].type in FUNCTIONS:
                return self._callbacks(code, [Truth(True, True), ABSENT], frame)
            raise _Stop(End.THROWS, refuses=True)
        if re.search(r"(?i)cookie", name) and len(given) > 1:
            return credentials.member(Request(("cookies",)), self._text(code.arguments[-1], frame))
        is_lost = function is None or (isinstance(function, Foreign) and function.package and function.is_missing)
        if is_concerned and (credentials.DEMANDS.match(name) or (is_lost and credentials.AUTH.search(name))):
            self._outcome.may_be_refused = True
        is_absent |= name in ("findOne", "findUnique", "findFirst") and any(map(credentials.holds_absent, given))
        fact = ABSENT if is_absent or credentials.IDENTIFIES.search(name) else None
        self._callbacks(code, [None, fact], frame)
        return fact

    def _constant(self, code: Code, frame: _Frame) -> values.Value:
        is_plain = code.type in ("true", "false", "string", "object", "array", "identifier") or code.type in FUNCTIONS
        return self._machine.evaluate(code, frame.scope) if is_plain and code.text not in frame.facts else None

    def _middleware(self, function: Foreign, code: Code, frame: _Frame) -> Fact:
        """Follows a package's middleware that is called by hand, as in `passport.authenticate(…)(req, res, next)`."""
        callback = values.innermost(function)
        if callback and "passport" in function.package:
            self._outcome.is_checked = True
            known = {"reject": credentials.REJECT, **frame.facts}
            return self._enter(callback, [Truth(False), ABSENT, None], known, None)
        refuses = self._judge(function)
        if refuses:
            self._outcome.is_checked = True
            raise _Stop(End.THROWS, refuses=True)
        self._outcome.may_be_refused |= refuses is None
        if any(each.text == "next" for each in code.arguments):
            raise _Stop(End.HANDS_ON)
        return self._callbacks(code, [], frame)

    def _callbacks(self, call: Code, given: list[Fact], frame: _Frame) -> Fact:
        for each in call.arguments[:1] if call.text.startswith("new ") else call.arguments:
            if each.type in FUNCTIONS:
                return self._enter(Closure(each, frame.scope), given, frame.facts, None)
            if frame.facts.get(each.text) == credentials.NEXT:
                is_error = bool(given) and isinstance(given[0], Truth) and given[0].holds
                raise self._failure(End.ANSWERS, call) if is_error else _Stop(End.HANDS_ON)
        return None
