"""All that is wrong with a backend and its contracts."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator

from avvarre.contracts import authorization, codes, declared, model
from avvarre.contracts.declared import Contract, Declarations
from avvarre.contracts.model import Backend, Diagnostic, Route
from avvarre.contracts.promises import clauses, conduct, loading, meanings, silencing, spelling
from avvarre.contracts.snapshots import Snapshot

_ENDPOINTS = (declared.ACTION, declared.QUERY)


def check(backend: Backend, declarations: Declarations, snapshot: Snapshot | None = None) -> list[Diagnostic]:
    """Returns every diagnostic, the backend's own too, by severity and then by place.

    Args:
        backend: What the code says.
        declarations: What is promised.
        snapshot: The files of both. Without it no comment silences anything, and declared idempotency is unknown.
    """
    checker = _Checker(backend, declarations, snapshot)
    found = [*declarations.diagnostics]
    for contract in declarations.contracts:
        found += checker.contract(contract)
    found += [*checker.revised(), *checker.uncovered()]
    kept = [each for each in dict.fromkeys(found) if not (snapshot and silencing.is_silenced(snapshot, each))]
    return sorted(kept, key=lambda e: (codes.SEVERITIES.index(codes.severity(e)), e.place, e.code, e.subject))


def declared_route(contract: Contract) -> tuple[str, str] | None:
    """Returns the method and path of an action, a query or an integration's webhook."""
    return contract.route or (contract.webhook.route if contract.webhook else None)


def routes_of(backend: Backend, contract: Contract) -> list[Route]:
    """Returns the routes that a contract is about. Several applications may each have one."""
    return _matching(_by_key(backend), contract)


def _by_key(backend: Backend) -> dict[str, list[Route]]:
    routes: dict[str, list[Route]] = {}
    for route in backend.routes:
        routes.setdefault(route.key, []).append(route)
    return routes


def _matching(routes: dict[str, list[Route]], contract: Contract) -> list[Route]:
    if not (wanted := declared_route(contract)):
        return []
    return routes.get(model.route_key(*wanted)) or routes.get(model.route_key("ALL", wanted[1]), [])


class _Checker:
    def __init__(self, backend: Backend, declarations: Declarations, snapshot: Snapshot | None) -> None:
        self._backend, self._declarations = backend, declarations
        self._conduct = conduct.Conduct(backend, declarations, snapshot)
        routes = _by_key(backend)
        self._routes = {id(each): _matching(routes, each) for each in declarations.contracts}
        self._contracts: dict[str, list[Contract]] = {}  # By their routes' names.
        for contract in declarations.contracts:
            for name in {route.name for route in self._routes[id(contract)]}:
                self._contracts.setdefault(name, []).append(contract)
        self._settled: set[tuple[str, model.Place]] = set()  # The routes whose authorization a contract speaks for.

    def contract(self, contract: Contract) -> Iterator[Diagnostic]:
        routes = self._routes[id(contract)]
        yield from self._statement(contract)
        yield from self._events(contract)
        yield from meanings.check(self._backend, contract, next(iter(routes), None))
        if (wanted := declared_route(contract)) and not routes:
            yield self._unregistered(contract, *wanted)
        for route in routes:
            yield from self._access(contract, route)
            if contract.webhook:
                yield from self._conduct.webhook(contract, route)
            elif contract.kind in _ENDPOINTS:
                yield from self._conduct.endpoint(contract, route)
        if contract.kind in _ENDPOINTS and not routes:
            yield from self._conduct.endpoint(contract, None)

    def _statement(self, contract: Contract) -> Iterator[Diagnostic]:
        name, place = contract.id, contract.place
        if contract.kind in (*_ENDPOINTS, declared.POLICY) and re.match(r"(TODO|TBD|FIXME)\b|$", contract.intent):
            yield Diagnostic("A2105", place, name, f"{name} has no `intent`. Say in a sentence what it is for.")
        parts = (each for clause in contract.phase(declared.ALLOW) for each in clauses.walk(clause.expr))
        if any(each[0] == "guard" for each in parts):
            yield Diagnostic("A2106", place, name, f"{name} holds a guard, so who it lets in is unknown and untested.")
        elif self._is_unanchored(contract):
            message = f"{name} has no `enforced_by`, so its routes are only known to turn strangers away."
            yield Diagnostic("A7001", place, name, message)
        known = [each.id for each in self._declarations.of_kind(declared.POLICY)]
        if contract.policy and contract.policy not in known:
            message = f"{name}: there is no policy `{contract.policy}`.{spelling.hint(contract.policy, known)}"
            yield Diagnostic("A1006", place, name, message, spelling.fix(contract.policy, known))

    def _is_unanchored(self, policy: Contract) -> bool:
        """Says whether a policy in use asks for more than signing in, and could name what enforces it but does not."""
        asks_more = any(clause.expr[0] != "present" for clause in policy.phase(declared.ALLOW))
        if not asks_more or policy.enforced_by or not loading.is_contract_file(policy.place.file):
            return False
        return any(each.policy == policy.id for contracts in self._contracts.values() for each in contracts)

    def _events(self, contract: Contract) -> Iterator[Diagnostic]:
        known = [each.id for each in self._declarations.of_kind(declared.EVENT)]
        named = {name: contract.place for kind, name in contract.effects or () if kind == model.EMITS}
        named[contract.on] = contract.place
        for clause in contract.clauses:
            named |= {each[1]: clause.place for each in clauses.walk(clause.expr) if each[0] == "emitted"}
        for name, place in named.items():
            if name and name not in known:
                message = f"{contract.id}: there is no event `{name}`.{spelling.hint(name, known)}"
                yield Diagnostic("A4001", place, f"{contract.id} {name}", message, spelling.fix(name, known))
        is_local = contract.kind == declared.EVENT and not contract.external
        if is_local and all(each.on != contract.id for each in self._declarations.contracts):
            message = f"No workflow is `on` {contract.id}. Declare one, or `external: true` if another system has it."
            yield Diagnostic("A4003", contract.place, contract.id, message)

    def _unregistered(self, contract: Contract, method: str, path: str) -> Diagnostic:
        routes, name, tail = self._backend.routes, f"{method} {path}", model.route_key("", path)[1:]

        def shares_end(route: Route) -> bool:
            own = model.route_key("", route.path)[1:]
            return route.method in (method, "ALL") and (own.endswith(tail) or tail.endswith(own))

        if not routes or any(route.doubt and (shares_end(route) or route.path == "/") for route in routes):
            message = f"{contract.id}: whether {name} is registered is unknown, as not every path could be read."
            return Diagnostic("A7001", contract.place, contract.id, message)
        free = [route for route in routes if route.name not in self._contracts]
        likely = [route.name for route in free if shares_end(route) or model.route_key("", route.path)[1:] == tail]
        likely = sorted(set(likely))[:3] or spelling.nearest(name, (route.name for route in free))
        hint = f" Did you mean {' or '.join(f'`{each}`' for each in likely)}?" * bool(likely)
        gaps = [e.place for e in self._backend.diagnostics if e.code == "A7001" and re.search(r"\broutes\b", e.message)]
        message = f"{contract.id}: no route is {name}.{hint}" + " Some routes could not be read." * bool(gaps)
        # Either the contract or the code may be the one that is wrong, so there is no fix.
        return Diagnostic("A2101", contract.place, contract.id, message, "", (*gaps[:4],), codes.WARNING * bool(gaps))

    def _access(self, contract: Contract, route: Route) -> Iterator[Diagnostic]:
        first = next((each for each in self._contracts[route.name] if each.route == contract.route), contract)
        if (
            first is not contract
            and contract.route
            and (first.policy, first.public) != (contract.policy, contract.public)
        ):
            message = f"{contract.id} and {first.id} are both about {route.name}, and differ in who may call it."
            yield Diagnostic("A1001", contract.place, contract.id, message, related=(first.place,))
        policy = self._declarations.find(declared.POLICY, contract.policy)
        # The backend may know the very cause, such as a guard in the wrong place.
        causes = (e for e in self._backend.diagnostics if (e.code, e.subject) == ("A2103", route.name))
        if policy and all(each.place == route.place for each in causes):
            yield from filter(None, [self._conduct.enforcement(contract, policy, route)])
        if policy or (contract.public and not contract.policy) or contract.webhook:
            self._settled.add((route.name, route.place))

    def revised(self) -> Iterator[Diagnostic]:
        """Yields the backend's diagnostics that no contract answers. One that breaks a promise is an error."""
        routes = self._backend.routes
        # One doubt may be about many routes, so it is worded anew for those that are left.
        left = [route for route in routes if route.doubt or (route.name, route.place) not in self._settled]
        doubts = set(authorization.undecided(routes)) & set(self._backend.diagnostics)
        yield from authorization.undecided(left) if doubts else ()
        for each in self._backend.diagnostics:
            contracts = self._contracts.get(each.subject, [])
            is_of_access = each.code == "A2103" or each.message.endswith(authorization.PERHAPS_MEANT)
            if each in doubts or (is_of_access and (each.subject, each.place) in self._settled):
                continue
            is_promised = {
                "A2103": any(contract.policy for contract in contracts),
                "A4004": any(contract.kind == declared.QUERY for contract in contracts),
                "A5002": any(contract.idempotency for contract in contracts),
            }
            yield dataclasses.replace(each, severity="") if is_promised.get(each.code) else each

    def uncovered(self) -> Iterator[Diagnostic]:
        for route in self._backend.routes if self._declarations.contracts else ():
            if route.name not in self._contracts:
                yield Diagnostic("A2104", route.place, route.name, f"{route.name} has no contract.")
