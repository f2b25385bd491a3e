"""`skills`: suggests skills for a project's stack, and adds or declines them."""

import json
import os
import re
from collections.abc import Sequence

from avvarre import assets, clock, errors, files, frontmatter, locks, redact, text
from avvarre.memory import skeleton
from avvarre.project import Project
from avvarre.records import Json
from avvarre.stack import catalogue, detection

_BY_NAME = {skill.name: skill for skill in catalogue.KNOWN}


def detect(project: Project) -> Json:
    """Returns the project's frameworks, and the skills for them. It uses no network."""
    project.require_root()
    detected = detection.frameworks(project)
    found = catalogue.suggestions(project, detected)
    new = [each["framework"] for each in found if each["status"] == "available"]
    return {
        "detectedStack": {"frameworks": list(detected), "detectedFrom": detected},
        "suggestions": found,
        "installed": list(catalogue.present(project)),
        "newSkillsAvailable": bool(new),
        "message": f"Available: {', '.join(new)}. Fetch or decline them as the user wishes."
        if new
        else "No new skills.",
    }


def _named(names: Sequence[str]) -> list[catalogue.Known]:
    spellings = {"next.js": "nextjs", "next": "nextjs", "c++": "cpp", "node.js": "node", "tailwindcss": "tailwind"}
    keys = [spellings.get(name.strip().lower(), name.strip().lower()) for name in names]
    if unknown := [key for key in keys if key not in _BY_NAME]:
        raise errors.UserError(f"There is no skill {unknown[0][:40]!r}. Choose from: {', '.join(_BY_NAME)}.")
    return [_BY_NAME[key] for key in dict.fromkeys(keys)]


def fetch(project: Project, names: Sequence[str] = ()) -> Json:
    """Adds some skills, or all that are available. One that fails costs only itself, and no file is overwritten."""
    wanted = _named(names or [e["framework"] for e in detect(project)["suggestions"] if e["status"] == "available"])
    if not wanted:
        return {"message": "There are no new skills to fetch.", "results": {}, "failed": []}
    from avvarre.stack import downloads

    base = downloads.source(project) if any(skill.remote for skill in wanted) else ""
    notice = skeleton.require(project)
    results, failed, unreachable = {}, [], None
    for skill in wanted:
        own = catalogue.present(project)
        twins = [each.stem for each in catalogue.KNOWN if each == skill or each.remote == skill.remote != ""]
        try:
            if there := next((own[stem] for stem in twins if stem in own), ""):
                results[skill.name] = f"already in {project.show(there)}"
            elif unreachable and skill.remote:
                raise unreachable
            else:
                results[skill.name] = f"saved as {project.show(_save(project, skill, base))}"
        except errors.UserError as error:
            unreachable = error if isinstance(error, downloads.UnreachableError) else unreachable
            results[skill.name] = redact.line(f"failed: {error}", 300)
            failed.append(skill.name)
    return {"action": "fetch", "results": results, "failed": failed, **({"notice": notice} if notice else {})}


def _save(project: Project, skill: catalogue.Known, base: str = "") -> str:
    if skill.remote:
        from avvarre.stack import downloads

        body, origin = downloads.fetch(base, skill.remote)
        header = {"source": origin, "fetched": clock.day(clock.now()), "digest": text.digest(body, 16)}
        header |= {"keywords": skill.keywords, "globs": skill.globs}
        content = frontmatter.render(header, frontmatter.split(body)[1])
    else:
        content = assets.read(skeleton.TEMPLATE, "skills", f"{skill.stem}.md")
    path = os.path.join(catalogue.folder(project), f"{skill.stem}.md")
    files.write(path, redact.clean(content), within=project.boundary)
    return path


def decline(project: Project, names: Sequence[str]) -> Json:
    """Records for the team that some skills are not to be offered."""
    if not names:
        raise errors.UserError("Name the skills to decline.")
    refused = [skill.name for skill in _named(names)]
    skeleton.require(project)
    with locks.Lock(project.lock_path("skills")):
        record = catalogue.declined(project)
        record["declined"] = sorted({*record["declined"], *refused})
        record["declinedAt"] = dict.fromkeys(refused, clock.day(clock.now())) | record["declinedAt"]
        path = os.path.join(catalogue.folder(project), catalogue.DECLINED)
        files.write(path, json.dumps(record, indent=2) + "\n", within=project.boundary)
    return {"action": "decline", "declined": refused, "message": f"Declined {', '.join(refused)}."}


def for_answers(project: Project, stack: str, features: Sequence[str]) -> dict[str, bool]:
    """Adds the built-in skills for a stack and features that the user names. Returns which files are new."""
    words = set(re.findall(r"[a-z]+(?:\.js)?", stack.lower()))
    words |= {"sql"} if any(word.endswith("sql") and word != "nosql" for word in words) or "sqlite" in words else set()
    words |= {"express"} if words & {"node", "node.js", "nodejs", "express.js"} else set()
    words |= {"flask"} if "python" in words else set()
    words |= {word.removesuffix(".js") for word in words}
    wanted = [skill for skill in catalogue.KNOWN if not skill.remote and words.intersection(skill.frameworks.split())]
    if re.search(r"(?i)\bauth(?!or\b)|\blog-? ?in\b|\bsign-? ?in\b", " ".join(features)):
        wanted.append(_BY_NAME["authentication_flow"])
    own = catalogue.present(project)
    return {f"skills/{skill.stem}.md": skill.stem not in own and bool(_save(project, skill)) for skill in wanted}
