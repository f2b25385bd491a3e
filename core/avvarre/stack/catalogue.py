"""The skills that avvarre knows of, and which of them a project has, lacks or has declined."""

from __future__ import annotations

import json
import os

from avvarre import errors, files
from avvarre.project import Project
from avvarre.records import Json, Record

DECLINED = ".declined.json"
_SUFFIX = "_community_rules"


class Known(Record):
    """A skill, the frameworks that it is for, and when it is shown. One with a `remote` name is a download."""

    name: str
    frameworks: str
    keywords: str
    globs: str
    remote: str = ""

    @property
    def stem(self) -> str:
        """The name of its file, without the suffix."""
        return self.name + _SUFFIX * bool(self.remote)


_ROUTES = "**/routes/**/*.[jt]s, *.routes.[jt]s, *.router.[jt]s, *.controller.[jt]s, **/controllers/**/*.[jt]s"
KNOWN = (
    Known(
        "nextjs",
        "nextjs",
        "next.js, nextjs, app router",
        "**/app/**/page.[jt]sx, **/app/**/layout.[jt]sx, next.config.*",
        "nextjs",
    ),
    Known("react", "react", "react, jsx", "*.[jt]sx", "react"),
    Known("vue", "vue", "vue, nuxt, pinia", "*.vue", "vue"),
    Known("svelte", "svelte", "svelte, sveltekit", "*.svelte", "svelte"),
    Known("tailwind", "tailwind", "tailwind, tailwindcss", "tailwind.config.*", "tailwind"),
    Known("express", "express", "express.js, expressjs, express route, express middleware", _ROUTES, "node-express"),
    Known("typescript", "typescript", "typescript, tsconfig", "*.ts", "typescript"),
    Known("node", "node", "node.js, nodejs", "server.[jt]s", "node-express"),
    Known("python", "python", "python", "*.py", "python"),
    Known("fastapi", "fastapi", "fastapi", "**/routers/**/*.py, **/api/**/*.py", "fastapi"),
    Known("rust", "rust", "rust, cargo", "*.rs", "rust"),
    Known("cpp", "cpp", "c++, cmake", "*.cpp, *.cc, *.cxx, *.hpp", "cpp"),
    Known("react_ui_guidelines", "react nextjs next.js", "react, useeffect, usestate", "**/components/**/*.[jt]sx"),
    Known("vue_ui_guidelines", "vue nuxt", "vue, nuxt", "**/components/**/*.vue"),
    Known("node_api_routes", "express nestjs", "endpoint, api route, webhook", _ROUTES),
    Known(
        "python_backend",
        "fastapi django flask",
        "endpoint, django, flask, fastapi",
        "views.py, routes.py, **/views/*.py",
    ),
    Known(
        "database_schema_rules",
        "sql postgres supabase",
        "migration, database schema, foreign key",
        "*.sql, *.prisma, **/migrations/**",
    ),
    Known("mongodb_queries", "mongodb mongo nosql", "mongo, mongodb, mongoose", ""),
    Known(
        "authentication_flow", "", "login, log in, sign in, authentication, oauth, password reset", "**/auth/**, auth.*"
    ),
    Known("example_feature", "", "", ""),
)


def folder(project: Project) -> str:
    """Returns the folder of a project's skills."""
    return os.path.join(project.store, "skills")


def present(project: Project) -> dict[str, str]:
    """Returns the path of each of the project's skills, by its stem in lower case."""
    names = files.names(folder(project)) if project.initialised else []
    names = names if names and files.inside(folder(project), project.boundary) else []
    paths = {name[:-3].lower(): os.path.join(folder(project), name) for name in names if name.lower().endswith(".md")}
    paths.pop("readme", None)
    return paths


def declined(project: Project) -> Json:
    """Returns what `.declined.json` holds.

    Raises:
        UnreadableError: It is there, and is not what it should be.
    """
    path = os.path.join(folder(project), DECLINED)
    document = files.read(path, within=project.boundary) if project.initialised else None
    try:
        record = json.loads(document.text) if document and document.text.strip() else {}
        names = [name.strip().lower() for name in record.get("declined") or ()]
        return {**record, "declined": names, "declinedAt": dict(record.get("declinedAt") or {})}
    except (ValueError, RecursionError, AttributeError, TypeError):
        raise errors.UnreadableError(f'{path} should be like {{"declined": ["python"]}}. Mend or delete it.') from None


def suggestions(project: Project, detected: dict[str, str]) -> list[Json]:
    """Returns the skills for some frameworks, each `available`, `fetched` or `declined`."""
    own, refused = present(project), declined(project)["declined"]
    fetched = {skill.remote or skill.name for skill in KNOWN if skill.stem in own}
    found = []
    for skill in KNOWN:
        if evidence := next((detected[name] for name in skill.frameworks.split() if name in detected), ""):
            status = (
                "fetched"
                if (skill.remote or skill.name) in fetched
                else "declined"
                if skill.name in refused
                else "available"
            )
            kind = "community" if skill.remote else "built-in"
            found.append({"framework": skill.name, "detectedFrom": evidence, "status": status, "kind": kind})
    return found
