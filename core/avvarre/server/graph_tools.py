"""MCP tools for the code graph."""

import os
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from avvarre import project, text
from avvarre.contracts import nodes, reach
from avvarre.graph import facts, queries, store
from avvarre.records import Json
from avvarre.server.toolset import Root, Tool

_SECONDS = 20  # Hosts give up on a slow tool; a partial answer says that it is one.


def avvarre_get_impact(
    changedFiles: Annotated[
        list[str] | None, Field(description="Paths or path::Class::method; default: the diff")
    ] = None,
    workspaceRoot: Root = None,
    maxDepth: int = 5,
    maxNodes: int = 200,
) -> Json:
    """What depends on files, symbols or the uncommitted diff: callers, risk, tests to run, and notes."""
    found = project.current(workspaceRoot)
    revision = None if changedFiles else "HEAD"
    result = queries.current(
        found, lambda graph: reach.report(graph, changedFiles or (), revision, maxDepth, maxNodes), seconds=_SECONDS
    )

    def absolute(symbol: str) -> str:
        path, _, name = symbol.partition(facts.SEPARATOR)
        return facts.qualify(os.path.join(found.root, *path.split("/")), name)

    def function(each: Json) -> Json:
        full = absolute(each["symbol"])
        place = {"name": facts.short(full), "qualifiedName": full, "filePath": full.partition(facts.SEPARATOR)[0]}
        return {**place, "lineStart": each["line"], "lineEnd": each["end_line"], "riskScore": each["risk"]}

    gaps = [function(each) for each in result["symbols"] if each["symbol"] in result["gaps"]]
    total = len(result["callers"]) + result["omitted"]
    counts = f"{text.count(total, 'dependant')}, {text.count(len(gaps), 'function')} with no test"
    return {
        "summary": " ".join([f"Risk {result['risk']:g}: {counts}.", *result["warnings"]]),
        "riskScore": result["risk"],
        "changedFunctions": [function(each) for each in result["symbols"]],
        "reviewPriorities": [function(each) for each in result["riskiest"]],
        "testGaps": [
            {
                "name": g["name"],
                "qualified_name": g["qualifiedName"],
                "file": g["filePath"],
                "line_start": g["lineStart"],
            }
            for g in gaps
        ],
        "impactedFiles": [absolute(path) for path in result["files"]],
        "impactedNodesCount": total,
        "truncated": bool(result["omitted"]) or not result["complete"],
        "callers": [
            {k: c[k] for k in ("symbol", "file", "line", "depth", "confidence")} for c in result["callers"][:25]
        ],
        "tests": result["tests"][:15],
        "changes_with": [
            {k: c[k] for k in ("file", "with", "together", "commits")} for c in result["changes_with"][:5]
        ],
        **{key: result[key][:25] for key in ("endpoints", "api_breaks", "migrations") if result.get(key)},
        "notes": result["notes"],
        "complete": result["complete"],
        "omitted": max(total - 25, 0),
    }


def _with_backend(root: str | None, work: Callable[[store.Graph], Json]) -> Json:
    def attached(graph: store.Graph) -> Json:
        nodes.attach(graph)
        return work(graph)

    return queries.current(project.current(root), attached, seconds=_SECONDS)


def avvarre_graph_query(
    target: str,
    relation: Annotated[str | None, Field(description=", ".join(queries.RELATIONS))] = None,
    limit: Annotated[int, Field(ge=1)] = 50,
    workspaceRoot: Root = None,
) -> Json:
    """List the direct neighbours of a symbol or a file."""
    return _with_backend(workspaceRoot, lambda graph: queries.query(graph, target, relation, limit))


def avvarre_graph_path(source: str, target: str, workspaceRoot: Root = None) -> Json:
    """Find a shortest chain of uses from one symbol or file to another."""
    return _with_backend(workspaceRoot, lambda graph: queries.path(graph, source, target))


def avvarre_graph_report(workspaceRoot: Root = None) -> Json:
    """Summarise the code graph, and name the code that is most depended on."""
    return queries.current(project.current(workspaceRoot), queries.report, seconds=_SECONDS)


TOOLS = (Tool(avvarre_get_impact, "reads"),)
OPTIONAL = tuple(Tool(each, "reads") for each in (avvarre_graph_query, avvarre_graph_path, avvarre_graph_report))
