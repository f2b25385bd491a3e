"""What hosts report and what avvarre answers, in terms that belong to no host."""

from avvarre.records import Record

# The hook commands that `install` writes: `avvarre hook <name> <host>`.
HOOKS = ("session-start", "subagent-start", "prompt", "pre-tool", "post-tool", "pre-compact", "stop", "session-end")


class Hunk(Record):
    """Part of a patch: past the lines `after`, or at the file's end, the lines `old` become `new`."""

    after: tuple[str, ...]
    old: tuple[str, ...]
    new: tuple[str, ...]
    at_end: bool = False


class Edit(Record):
    """A change to one file: `old` text becomes `new`, or with no `old` the whole file does.

    A patch gives `hunks` instead. With neither, the change is not known. Both ends of a move are `moved`.
    """

    path: str
    old: str | None = None
    new: str | None = None
    everywhere: bool = False
    hunks: tuple[Hunk, ...] = ()
    moved: bool = False


class Event(Record):
    """One moment in an agent's session.

    Attributes:
        hook: One of `HOOKS`.
        host: The program that runs the agent.
        session: The host's id for the conversation.
        directory: Where the agent is working.
        agent: The subagent's id. Each agent has a context of its own, and so hears things for itself.
        call: The host's id for this prompt or tool call.
        source: Why a session starts: `startup`, `resume`, `clear` or `compact`. A host that will report no start
            gives it with the prompt or the compaction that implies one.
        text: The prompt, a command's output, the title of a note being saved, or the agent's last message.
        tool: `read`, `edit`, `shell`, our own `handoff` and `note`, or `other`, for the two tool hooks.
        reads: The files that the tool shows to the model.
        whole: Whether it shows all of them, not just a range of lines.
        edits: The changes that the tool makes.
        command: The shell command.
        failed: Whether the tool failed.
        audible: Whether the host passes context on to the model at this event.
    """

    hook: str
    host: str
    session: str
    directory: str
    agent: str = ""
    call: str = ""
    source: str = ""
    text: str = ""
    tool: str = ""
    reads: tuple[str, ...] = ()
    whole: bool = False
    edits: tuple[Edit, ...] = ()
    command: str = ""
    failed: bool = False
    audible: bool = True


class Reply(Record):
    """What avvarre answers.

    Attributes:
        context: Text for the model.
        refuse: Whether that text is the reason why the tool may not run this time.
        notice: Text for the person, on hosts that can show some without starting another turn.
    """

    context: str = ""
    refuse: bool = False
    notice: str = ""


SILENCE = Reply()
