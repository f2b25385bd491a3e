"""`analyze`: writes what is sure into `context.md`, and saves reverts and a model's drafts as notes."""

from collections.abc import Callable, Sequence

from avvarre import clock, errors, files, redact, text
from avvarre.garden import conflicts
from avvarre.graph import queries
from avvarre.llm import client, endpoints
from avvarre.memory import anchoring, duplicates, index, notes, store
from avvarre.onboarding import declared, drafting, ledger, past, sources, structure
from avvarre.project import STORE, Project
from avvarre.records import Json
from avvarre.stack import manifests, scaffold

_CONTEXT = "context.md"
_ROOM = 256  # The briefing cuts a section's line after 260 characters.
_STRENGTH = 0.9  # People's notes come first in the briefing.


def _fitted(heading: str, items: Sequence[str]) -> str:
    """Returns as a list those of some statements that the briefing will show whole."""
    kept: list[str] = []
    for item in items:
        if item and len(f"{heading}: {'; '.join([*kept, item])}") <= _ROOM:
            kept.append(item)
    return "\n".join(f"- {item}" for item in kept)


def _files(heading: str, lead: str, ranked: Sequence[tuple[str, str]], most: int) -> str:
    """Returns as many of the first files as fit, each with a remark, and names their common folder once."""
    for count in range(min(most, len(ranked)), 0, -1):
        top = sources.shared_folder(path for path, _ in ranked[:count]) if count > 1 else ""
        opening = ", ".join(filter(None, (lead, top and f"{'in' if lead else 'In'} `{top}`")))
        line = ", ".join(f"`{path[len(top) :]}` ({remark})" for path, remark in ranked[:count])
        if body := _fitted(heading, [f"{opening}: {line}" if opening else line]):
            return body
    return ""


class Analysis:
    """What a repository says of itself. Making one writes nothing but caches, and sends nothing."""

    def __init__(self, project: Project, progress: Callable[[str, int, int], None] | None = None) -> None:
        files.require_inside(project.store, project.boundary)
        self.project = project
        self._found = found = sources.read(project)
        self._facts = manifests.read(project)[0]
        self._structure = queries.current(project, lambda graph: structure.Structure(graph, found), progress=progress)
        self._commits = past.log(project)
        self._entries = declared.entry_points(project, found, self._structure.mains)
        self._stretch, self._hot = past.hotspots(self._commits, found)

    def sections(self) -> dict[str, str]:
        """Returns the text for each heading of `context.md`, which is empty where nothing is known."""
        top, uses = self._structure.layers()
        uses[:1] = [f"In `{top}`, {first}" if top else first for first in uses[:1]]
        lineages = self._structure.lineages()
        used = [(path, ", ".join(names)) for path, names in self._structure.most_used()]
        hot = [(path, str(count)) for path, count in self._hot]
        # The garden expects a short list of dependencies to be named whole.
        is_long = not 0 < len(set(self._facts.dependencies)) <= scaffold.MAX_DEPENDENCIES
        listed = {
            "Commands": declared.commands(self.project, self._found, self._facts),
            "Tech Stack": declared.workspace(self.project, self._found) if is_long else [],
            "Architecture": [*uses, *lineages[:2]] if len(uses) > 2 else [*lineages[:2], *uses],
        }
        return {
            **{heading: _fitted(heading, items) for heading, items in listed.items()},
            "Entry Points": _files("Entry Points", "", self._entries, 6),
            "Widely Used Code": _files("Widely Used Code", "", used, 5),
            "Tests": _fitted("Tests", declared.tests(self._found)),
            "Hotspots": _files("Hotspots", f"Source changed most often ({self._stretch})", hot, 5),
            "Guides for Contributors": _fitted("Guides for Contributors", declared.guides(self._found)[:3]),
        }

    def readings(self) -> list[drafting.Reading]:
        """Returns what a model would be given, and has not been given before."""
        hot, key = [path for path, _ in self._hot], self._structure.key_files()
        ranked = [*hot[:2], *key[:3], *(path for path, _ in self._entries[:1]), *key, *hot, *sorted(self._found.core)]
        done = ledger.Ledger(self.project).lines
        every = drafting.readings(self.project, ranked, self._commits, self._found)
        return [reading for reading in every if f"read {reading.name}" not in done]

    def preview(self, model: client.Client | endpoints.ModelError) -> Json:
        """Returns what would be sent to a model, and its estimated cost."""
        return client.preview(model, [reading.question for reading in self.readings()])

    def run(
        self,
        model: client.Client | endpoints.ModelError,
        *,
        dry_run: bool = False,
        progress: client.Progress | None = None,
    ) -> Json:
        """Writes into the store, with a model's drafts if there is a model, and reports what was done."""
        project = self.project
        if dry_run:
            book = ledger.Ledger(project)
            planned = [_summary(store.validate(draft), draft.anchors) for _, draft in self._reverts(book)]
            return {"dry_run": True, **self._context(book, False), "notes": planned, "preview": self.preview(model)}
        with store.lock(project, "project"):
            book = ledger.Ledger(project)
            result = {"dry_run": False, **self._context(book, True)}
            saved = [note for key, draft in self._reverts(book) for note in self._save(book, key, [draft], notes.MINER)]
            book.save()
        if not isinstance(model, client.Client):
            return {**result, "notes": saved, "aiEnhanced": False, "userNote": f"{model} Nothing was sent."}
        drafted = self._draft(model, progress)
        return {**result, **drafted, "notes": [*saved, *drafted["notes"]]}

    def _reverts(self, book: ledger.Ledger) -> list[tuple[str, store.Draft]]:
        found = list(past.reverts(self.project, self._commits, self._found))
        return [(key, draft) for name, draft in reversed(found) if (key := f"revert {name[:12]}") not in book.lines]

    def _context(self, book: ledger.Ledger, writes: bool) -> Json:
        project, wanted = self.project, {heading: redact.clean(body) for heading, body in self.sections().items()}
        original = redact.clean(scaffold.context(project, self._facts, scaffold.Answers()))
        document = project.read(_CONTEXT) or files.Document(original)
        if files.has_conflict(document.text):
            raise errors.UserError(f"{STORE}/{_CONTEXT} has merge conflict markers. Resolve the conflict first.")
        content, outcomes = book.merge(document.text, wanted, original)
        if writes and content != document.text:
            files.write(project.file(_CONTEXT), document.encode(content), within=project.boundary)
            book.save()
        return {"sections": [{"heading": h, "status": status, "text": wanted[h]} for h, status in outcomes.items()]}

    def _draft(self, model: client.Client, progress: client.Progress | None) -> Json:
        readings, name = self.readings(), redact.line(model.endpoint.model or "a local model", 60)
        answers = model.ask_all([reading.question for reading in readings], progress)
        answered = [(r, answer) for r, answer in zip(readings, answers, strict=True) if isinstance(answer, tuple)]
        saved: list[Json] = []
        with store.lock(self.project, "project"):
            book = ledger.Ledger(self.project)
            for reading, (items, _) in answered:
                drafts = drafting.drafts(reading, items, name)
                saved += self._save(book, f"read {reading.name}", drafts, f"{name} {notes.BY_A_MODEL}")
        dropped = sum(len(items) for _, (items, _) in answered) - len(saved)
        note = f"The model drafted {text.count(len(saved), 'note')}"
        note += f"; {dropped} more lacked evidence or were not needed." if dropped else "."
        note = (note + " Read them before you commit them." * bool(saved)) * bool(answered)
        if failure := next((str(answer) for answer in answers if not isinstance(answer, tuple)), ""):
            note += f" {failure} {len(readings) - len(answered)} of {len(readings)} requests are left for the next run."
        return {
            "notes": saved,
            "aiEnhanced": bool(answered),
            "meta": {"modelUsed": name, "tokensUsed": sum(used for _, (_, used) in answered), "dropped": dropped},
            "userNote": note.strip() or "There is nothing new for the model to read, so nothing was sent.",
        }

    def _save(self, book: ledger.Ledger, key: str, drafts: Sequence[store.Draft], author: str) -> list[Json]:
        """Adds the notes that neither repeat nor contradict one that is there. The caller holds the lock."""
        project, saved = self.project, []
        for draft in drafts if key not in book.lines else ():
            now = int(clock.now())
            note = store.validate(draft.replace(strength=_STRENGTH)).replace(author=author, created=now, updated=now)
            try:
                note = note.replace(id=text.random_id(), anchors=anchoring.for_note(project, note, draft.anchors))
            except errors.UserError:
                continue  # Its code has just gone, or cannot be read.
            if note.anchors and not _clashes(project, note):
                note = store.create(notes.shelf(project, "project"), note)
                saved.append({"id": note.id, "path": project.show(note.path), **_summary(note, draft.anchors)})
        book.lines.add(key)
        book.save()
        return saved


def require_store(project: Project) -> str:
    """Runs `init` where it has not been run, and returns what to tell the user then."""
    if project.initialised and files.status(project.file(_CONTEXT)):
        return ""
    made = scaffold.init(project)
    return "\n".join([f"Created {STORE}/, as `avvarre init` does.", *made["warnings"], made["notice"]])


def _summary(note: notes.Note, anchors: Sequence[str]) -> Json:
    return {"title": note.title, "kind": note.kind, "anchors": list(anchors)}


def _clashes(project: Project, note: notes.Note) -> bool:
    def look(opened: index.Index) -> bool:
        if opened.count("title = :title", title=note.title):  # A note that was deleted counts too.
            return True
        same, similar = duplicates.examine(opened, note)
        others = opened.read(opened.select(index.VISIBLE, index.IMPORTANCE, 500))
        return bool(same or similar) or any(note.id in each.message for each in conflicts.check([*others, note], []))

    return index.use(project, look)
