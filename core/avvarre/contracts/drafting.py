"""`contracts suggest`: contracts for the routes that have none, as a diff for a person to approve."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Iterator, Sequence

from avvarre import redact, text
from avvarre.contracts import declared, model, reports, snapshots
from avvarre.contracts.analysis import Analysis
from avvarre.records import Json

_VERBS = {"POST": "create", "PUT": "replace", "PATCH": "update", "DELETE": "delete"}
_HEADER = "# Drafted from what the code does, which may not be what it should do. Correct it before you commit it."
_GUARDING = re.compile(r"^(?:require|ensure|must|is|has|can|only)(?:[A-Z_])|(?i:auth|admin|role|permission|owner)")
_SIGN_IN = re.compile(r"(?i)(?:require|ensure|is)?_?(?:auth\w*|user|login|logged_?in|session|jwt)(?:\(\))?")
_WEBHOOK = re.compile(r"(?:\w+-)?(?:web)?hooks?")
_OPEN = "# {}: name and enforce a policy, or say that it is public."


def suggest(analysis: Analysis, only: str = "", most: int | None = None) -> Json:
    """Drafts new files, and changes none. `only` keeps to the routes whose name holds that text."""
    wanted = {
        route.key: route
        for route in sorted(analysis.backend.routes, key=lambda each: (reports.group_of(each), each.path, each.method))
        if not analysis.contract_of(route) and not route.doubt and only.strip().lower() in route.name.lower()
    }
    drafter, diffs, paths = _Drafter(analysis), [], []
    groups = itertools.groupby(list(wanted.values())[:most], reports.group_of)
    drafts = [(group, drafter.file(list(routes))) for group, routes in groups]
    # Several files use a policy, so it has to outlive any that the reviewer throws away.
    drafts += [("policies", [_HEADER, "", "policies:", *drafter.policies])] * bool(drafter.policies)
    taken = {path.lower() for path in analysis.snapshot.paths}
    for group, lines in drafts:
        names = (f"{snapshots.CONTRACTS}{group}{f'-{n}' * (n > 1)}.yaml" for n in itertools.count(1))
        paths.append(next(name for name in names if name not in taken))
        taken.add(paths[-1])
        path = analysis.snapshot.project.prefix + paths[-1]
        header = f"diff --git a/{path} b/{path}\nnew file mode 100644\n--- /dev/null\n+++ b/{path}\n"
        diffs.append(f"{header}@@ -0,0 +1,{len(lines)} @@\n" + "".join(f"+{line}\n" for line in lines))
    drafted = len(list(wanted)[:most])
    return {"routes": drafted, "files": paths, "diff": "".join(diffs), "omitted": len(wanted) - drafted}


def _is_webhook(route: model.Route) -> bool:
    """Says whether a route is a webhook that checks its sender, rather than one with which users manage theirs."""
    is_checked = route.auth == model.PROTECTED and re.search(r"(?i)^its handler|signature|webhook|hmac", route.auth_by)
    return route.method == "POST" and bool(is_checked) and any(map(_WEBHOOK.fullmatch, reports.words_of(route)))


def _scalar(value: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w./:{}<>@ ()\"-]*[\w/}>.)]", value, re.ASCII) and ": " not in value
    return value if is_plain else json.dumps(value)


def _camel(words: Sequence[str]) -> str:
    return "".join(part[:1].upper() + part[1:] for word in words for part in re.findall("[A-Za-z0-9]+", word))


class _Drafter:
    """Remembers the names that it has given, so that each policy and event is declared once."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.policies: list[str] = []  # The lines of those that it has drafted.
        self._taken = {contract.id for contract in analysis.declarations.contracts}
        policies = analysis.declarations.of_kind(declared.POLICY)
        self._policies = {name: policy.id for policy in policies for name in policy.enforced_by}

    def _unique(self, name: str) -> str:
        name = next(each for n in itertools.count(1) if (each := name + str(n) * (n > 1)) not in self._taken)
        self._taken.add(name)
        return name

    def file(self, routes: list[model.Route]) -> list[str]:
        sections: dict[str, list[str]] = {"actions": [], "queries": [], "events": [], "integrations": []}
        for route in routes:
            if _is_webhook(route):
                sections["integrations"] += self._integration(route)
                continue
            lines = list(self._contract(route, sections))
            sections["queries" if route.method in ("GET", "HEAD") else "actions"] += lines
        return [_HEADER, *(line for key, lines in sections.items() if lines for line in ("", f"{key}:", *lines))]

    def _integration(self, route: model.Route) -> Iterator[str]:
        named = [word for word in reports.words_of(route) if not _WEBHOOK.fullmatch(word)]
        yield f"  {_scalar(self._unique(_camel(named[-1:]) or 'Webhook'))}:"
        intent = self._comment_above(route) or f"Calls {route.path}."
        yield from (f"    intent: {_scalar(intent)}", "    webhook:", f"      route: {_scalar(route.name)}")
        if scheme := next((each for each in ("stripe", "github") if each in named), ""):
            yield f"      scheme: {scheme}"
        else:
            yield "      # scheme: stripe, github, hmac-sha256 or custom."

    def _contract(self, route: model.Route, sections: dict[str, list[str]]) -> Iterator[str]:
        group, *rest = reports.words_of(route) or ["root"]
        is_item = route.key.endswith(":")
        verb = _VERBS.get(route.method, "get" if is_item or rest else "list")
        is_deed = route.method == "POST" and rest and not rest[-1].endswith("s")  # As in `/orders/:id/cancel`.
        name = rest[-1].replace("-", "_") if is_deed else verb + _camel(rest[-2:])
        yield f"  {_scalar(self._unique(f'{_camel([group])}.{name}'))}:"
        intent = self._comment_above(route)
        yield f"    intent: {_scalar(intent)}" if intent else "    # intent: say what it is for."
        yield f"    route: {_scalar(route.name)}"
        if route.auth == model.PROTECTED:
            yield f"    policy: {_scalar(self._policy(route, self.policies))}"
        else:
            yield "    " + _OPEN.format(
                "Nothing protects it" if route.auth == model.OPEN else "Its protection is unknown"
            )
        own = [each for each in route.effects if not each.in_middleware]
        if route.method in ("GET", "HEAD") or route.framework not in ("hono", "express"):
            return
        if all(each.kind != model.UNKNOWN for each in own):
            effects = dict.fromkeys(reports.effect_name(each.kind, each.target) for each in own)
            quoted = (each if each.replace(" ", "").isalnum() else json.dumps(each) for each in effects)
            yield f"    effects: [{', '.join(quoted)}]"
        writes = [each for each in own if each.kind == model.WRITES]
        yield from ["    transaction: true"] * (len(writes) > 1 and all(each.in_transaction for each in writes))
        for event in dict.fromkeys(each.target for each in own if each.kind == model.EMITS and each.target):
            if event not in self._taken:
                self._taken.add(event)
                sections["events"] += [f"  {_scalar(event)}:", f"    intent: {_scalar(f'Sent by {route.name}.')}"]

    def _policy(self, route: model.Route, lines: list[str]) -> str:
        """Names a policy after the last guard on a route, which is usually the narrowest."""
        guards = [each.name for each in route.middleware if each.name == route.auth_by or _GUARDING.search(each.name)]
        guard = guards[-1] if guards else ""
        key = guard or f"{reports.group_of(route)} handlers"
        if key not in self._policies:
            self._policies[key] = self._unique(_camel([key])[:40] or "Policy")
            lines += [f"  {_scalar(self._policies[key])}:", f"    intent: {_scalar(f'Callers who get past {key}.')}"]
            if _SIGN_IN.fullmatch(guard):
                lines.append("    allow: actor.id is not null")
            else:
                lines.append(f"    allow: {_scalar(f'guard({json.dumps(key)})')}  # Write out who that is.")
            lines += [f"    enforced_by: [{_scalar(name)}]" for name in re.findall(r"^[A-Za-z_][\w.]*", guard)]
        return self._policies[key]

    def _comment_above(self, route: model.Route) -> str:
        lines = self._analysis.snapshot.read(route.place.file).decode().split("\n")[: route.place.line - 1]
        comment = itertools.takewhile(lambda line: line.lstrip().startswith(("//", "/*", "*", "#")), reversed(lines))
        said = [line.strip().strip("/*# ") for line in reversed(list(comment))]
        useful = [line for line in said if len(line.split()) > 2 and not line.startswith(("@", "avvarre:", "eslint"))]
        return text.well_formed(redact.line(useful[0], 200)) if useful else ""
