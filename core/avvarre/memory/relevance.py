"""Decides which notes match a prompt so clearly that they are worth showing unasked."""

from __future__ import annotations

import math

from avvarre import clock
from avvarre.memory import index, keywords, notes, terms

MOST = 3
_CANDIDATES = 6
_MAX_TERMS = 24
# Words of nearly every request to a coding agent. In a small store they would pass for rare.
_EVERYDAY = frozenset(
    "add again better bug build call change check clean code commit continue create error explain fail failing "
    "file files find first fix function get give go good help implement issue keep last like line list look make "
    "more move need never new next no not now ok okay one only other project read remove rename run see set show "
    "start still sure tell test tests thank thanks thing think time try two up update use used using want way "
    "work works write yes always".split()
)


def for_prompt(opened: index.Index, prompt: str) -> list[notes.Note]:
    """Returns the few notes that share most of a prompt's subject, or of whose title the prompt has most."""
    wanted = [term for term in terms.of_query(prompt) if not terms.is_stop_word(term.word)]
    total = opened.count("1")
    if not wanted or not total:
        return []
    counts = keywords.frequencies(opened.connection, wanted[:_MAX_TERMS])
    source = f"notes ON notes.row = search.rowid WHERE {index.VISIBLE}"
    best = keywords.ranked(
        opened.connection, keywords.expression(counts, quick=True), source, _CANDIDATES, {"now": clock.now()}
    )
    weights = {term: _weight(term, count, total) for term, count in counts.items()}
    clear = [row for row, score in best if score >= 0.6 * best[0][1] and _is_clear(opened, row, counts, weights)]
    return opened.read(clear[:MOST])


def _weight(term: terms.Term, count: int, total: int) -> float:
    """Returns how much a term says about the subject, from near 0 to 1."""
    size = total + 50  # A handful of notes says little about how common a word is.
    rarity = math.log(size / max(count, 1)) / math.log(size)
    return rarity * (0.25 if term.word in _EVERYDAY or term.word.isdigit() or len(term.word) == 1 else 1)


def _is_clear(opened: index.Index, row: int, counts: dict[terms.Term, int], weights: dict[terms.Term, float]) -> bool:
    connection = opened.connection
    shared = [term for term, count in counts.items() if count and keywords.holds(connection, row, term)]
    in_title = [term for term in shared if keywords.holds(connection, row, term, "title")]
    evidence = sum(weights[term] for term in shared)
    note = opened.read([row])
    # A revert that was mined from the log has only a commit's subject to go by, so a prompt must repeat much of that.
    if note and note[0].author == notes.MINER:
        subject = [term for term in terms.of_query(note[0].title)[1:] if term.word not in _EVERYDAY]
        stems = {term.word[:4] for term in in_title if term.word not in _EVERYDAY}  # `bind` and `binding` are one.
        return 2 * len(stems) > len(subject) and evidence >= 1
    if any(term.identifier for term in in_title) and evidence >= 1:
        return True
    anchored = connection.execute("SELECT symbol FROM anchors WHERE row = ?", (row,))
    names = {"".join(terms.parts(symbol.rpartition("::")[2])) for (symbol,) in anchored}
    if any(term.identifier and term.word in names for term in shared):
        return True
    title = connection.execute("SELECT title FROM notes WHERE row = ?", (row,)).fetchone()[0]
    of_title = len(in_title) / max(len(terms.of_query(title)), 1)
    of_prompt = evidence / sum(weights.values())
    if len(shared) < 2 or not (any(term.word not in _EVERYDAY for term in in_title) or len(shared) > 2):
        return False
    return (evidence >= 1 and (of_prompt >= 0.5 or of_title >= 0.5)) or min(of_prompt, of_title) >= 0.6
