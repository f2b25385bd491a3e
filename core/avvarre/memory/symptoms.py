"""Reads a failed command's output: the line that says most, and what tells that failure from others."""

from __future__ import annotations

import re

from avvarre import redact, text
from avvarre.memory import terms

_CUES = (
    *("error", "failed", "fatal", "exception", "panic", "not found", "denied", "cannot", "can't", "could not"),
    *("unable", "refused", "undefined", "missing", "no such", "no required", "timed out", "err!", "_test.go:"),
)
# Tools close every failure with the same lines: counts, exit codes, where the log is and what to try.
_ROUTINE = (
    r"(?i)complete log|for more information|could not compile|aborting due|make\S*: \*\*\* \[|\bexit(?:ed)? (?:with )?"
    r"(?:code|status)|non-zero|\b\d+ (?:failed|errors?|problems?)\b|\bbuild fail|test failed|lifecycle|command failed"
    r"|^(?:at|raise|throw|except|hint:|help:|note:|warning:|npm warn|npm notice|traceback|during handling)(?!\w)"
    r"|^(?:file \"|import ?error while|\W*error collecting)|^npm \S+ (?:code|errno|syscall|path|command|to see)\b"
    r"|^\[error\]\W*(?:(?:failures|errors|compilation error) ?:$|tests run:|help \d|re-run )|_test\.go:\d+:?$"
)
_NAMED = r"(?:Error|Exception)(?: \[\w+\])?: |(?i:\b(?:error|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?: )"
# Words of every failure, which say nothing about which one it is.
_GENERIC = frozenset(
    "error errors err exit code failed fail fails failure fatal line file status found not no command run exception "
    "traceback warning cannot could unable test tests py js ts e sh bash zsh npm".split()
)
# What differs between two people's runs: folders, addresses in memory, hashes and times.
_LOCAL = r"(?<![^\s'\"(])(?:[A-Za-z]:|\.{0,2})[\\/](?:[^\\/:'\"]{1,80}[\\/])+|\b(?:0x)?(?=[a-f]*\d)[0-9a-f]{7,}\b"
_NUMBER = r"\b\d[\d.:]*[a-z]{0,2}\b"
_PLACE = r"^(?:FAILED \S+ - |\S+?(?::\d+|\(\d+,\d+\))+:? (?:- )?)"
_QUOTED = r"(?<!\w)['\"`‘“]([\w.@:/-]{2,80})['\"`’”]"
_STATUS = r"(?i)\b(?:status|code|http|error)\W{1,3}(?:code\W{1,3})?([45]\d\d)\b"
_PORT = r"(?:[\d\]]:|localhost:|port[ =])(\d{4})\b"


def line(output: str) -> str:
    """Returns the line of a failed command's output that says most."""
    lines = [each.strip(" =-_\t\r")[:400] for each in _plain(output).split("\n") if each.strip(" =-_\t\r")]
    cued = [each for each in lines if any(cue in each.lower() for cue in _CUES)]
    telling = [each for each in cued if not re.search(_ROUTINE, each)]
    named = [each for each in telling if re.search(_NAMED, each)]
    best = named or [each for each in telling if ":" in each] or telling
    # Python prints the cause last. Compilers print it first, and then what follows from it.
    is_python = "Traceback" in output or ".py" in output
    return text.one_line(best[-1 if is_python else 0] if best else (cued or lines or [""])[-1], 160)


def _plain(output: str) -> str:
    output = redact.ends(output)
    return re.sub(r"\x1b\[[\d;]*m", "", output) if "\x1b" in output else output


def words(symptom: str) -> list[terms.Term]:
    """Returns the words of a symptom that another run would print too."""
    portable = re.sub(_NUMBER, " ", re.sub(_LOCAL, " ", re.sub(_PLACE, "", symptom[:400])))
    return [t for t in terms.of_query(portable) if t.word not in _GENERIC and not terms.is_stop_word(t.word)]


def names(symptom: str) -> list[terms.Term]:
    """Returns what a symptom is about. `No module named 'yaml'` is not the failure `No module named 'psycopg'`."""
    symptom = re.sub(_PLACE, "", symptom[:400])
    # A few numbers are names: an HTTP status, and the port of a service that does not answer.
    codes = re.findall(_STATUS, symptom) + (re.findall(_PORT, symptom) if "refused" in symptom.lower() else [])
    return [*words(" ".join(re.findall(_QUOTED, symptom))), *map(terms.Term, codes)]


def is_printed(symptom: str) -> bool:
    """Says whether a symptom is an error as a tool prints it, and not someone's account of it."""
    return bool(re.search(f"{_NAMED}|{_PLACE}|{_QUOTED}", symptom[:400]))


def is_in(symptom: str, output: str) -> bool:
    """Says whether a few adjoining lines of a command's output hold a symptom."""
    wanted, required = ({term.word for term in each} for each in (words(symptom), names(symptom)))
    if len(wanted) < 2:  # A single word, such as `assert`, tells no failure from another without its numbers.
        required |= set(re.findall(r"\b\d+\b", re.sub(_PLACE, "", symptom[:400])))
    lines = [vocabulary(each) for each in _plain(output).split("\n")]
    for start in range(len(lines) if wanted else 0):
        found = set().union(*lines[start : start + 3])
        if required <= found and len(wanted - found) <= len(wanted) // 10:
            return True
    return False


def vocabulary(source: str) -> set[str]:
    """Returns a text's words, with identifiers whole and in parts."""
    pieces = [terms.parts(word) for word in terms.words(terms.spaced(source))]
    return {form for parts in pieces for form in (*parts, "".join(parts))}
