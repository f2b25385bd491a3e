"""Reads all that a project's code says about its backend."""

from __future__ import annotations

import contextlib
import gc
from collections.abc import Iterator

from avvarre.contracts import authorization, model
from avvarre.contracts.snapshots import SCRIPTS, Snapshot


def load(snapshot: Snapshot) -> model.Backend:
    """Returns the routes, entities and schemas of a snapshot, and what is wrong with them."""
    with _uncollected():
        in_scripts, in_python = _in_scripts(snapshot), _in_python(snapshot)
    routes = in_scripts.routes + in_python.routes
    known = in_scripts.diagnostics + in_python.diagnostics
    diagnostics = [*known, *authorization.diagnose(routes, known, snapshot)]
    diagnostics.sort(key=lambda each: (each.place, each.code, each.subject))
    return model.Backend(routes, in_scripts.entities, in_scripts.schemas, tuple(diagnostics))


@contextlib.contextmanager
def _uncollected() -> Iterator[None]:
    """Pauses the garbage collector, which would search the growing trees again and again, and free nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _in_scripts(snapshot: Snapshot) -> model.Backend:
    has_models = any(path.lower().endswith(".prisma") for path in snapshot.paths)
    if not has_models and not snapshot.mentioning(SCRIPTS, b"hono", b"express"):
        return model.Backend()
    from avvarre.contracts.handlers import effects
    from avvarre.contracts.scripts import Scripts
    from avvarre.contracts.shapes import drift, inputs, prisma, zod
    from avvarre.contracts.web import registrations

    scripts, entities = Scripts(snapshot), tuple(prisma.entities(snapshot))
    registered, gaps = registrations.read(scripts)
    schemas = tuple(zod.schemas(scripts)) if entities or registered else ()
    registered, mistakes = effects.examine(scripts, entities, inputs.add(scripts, registered))
    diagnostics = (*mistakes, *drift.diagnose(scripts, registered, entities, schemas), *gaps)
    return model.Backend(tuple(each.route for each in registered), entities, schemas, diagnostics)


def _in_python(snapshot: Snapshot) -> model.Backend:
    if not snapshot.mentioning((".py",), b"fastapi", b"flask"):
        return model.Backend()
    from avvarre.contracts.python import routes

    found, misplaced = routes.find(snapshot)
    return model.Backend(tuple(found), diagnostics=tuple(misplaced))
