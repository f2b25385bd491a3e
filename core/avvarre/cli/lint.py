"""Commands that audit style."""

import itertools
import math
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from avvarre import project, text
from avvarre.cli import colour, progress
from avvarre.cli.output import PATH, emit, json_option, limit_option
from avvarre.records import Json

_MOST_PER_RULE = 5


class _Score(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        score = super().convert(value, param, ctx)
        if math.isnan(score):  # It is in any range, and no file would score less.
            self.fail(f"{value} is not a number.", param, ctx)
        return score


_SCORE = _Score(0, 100)


def _language_option(purpose: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--language", default="", metavar="NAME", help=f"{purpose}, such as python or typescript.")


def _finding_lines(file: str, details: list[Json]) -> Iterator[str]:
    """Yields the findings, with the source once under those of one line."""
    for source, group in itertools.groupby(details, key=lambda each: (each["line"], each["source"].strip())):
        for detail in group:
            fixable = " [--fix]" if detail.get("fix", {}).get("safe") else ""
            place = f"{file}:{detail['line']}:{detail['column']}"
            yield f"{place}: {colour.mark(detail['severity'])} {detail['rule']} {detail['message']}{fixable}"
        if source[1]:
            yield f"    {text.clip(source[1], 160)}"


def _file_lines(file: Json, *, everything: bool = False) -> Iterator[str]:
    counts: dict[str, int] = {}
    shown = []
    for detail in file["details"]:
        counts[detail["rule"]] = counts.get(detail["rule"], 0) + 1
        shown += [detail] * (everything or counts[detail["rule"]] <= _MOST_PER_RULE)
    yield from _finding_lines(file["file"], shown)
    more = [f"{count - _MOST_PER_RULE} more of {rule}" for rule, count in counts.items() if count > _MOST_PER_RULE]
    hidden = f" (not shown: {', '.join(more)})" if more and not everything else ""
    remarks = [text.count(file["violations"], "finding") + hidden]
    remarks += [f"{file['fixed']} fixed"] if file.get("fixed") else []
    remarks += [f"not fixed, as {file['unfixed']}"] if "unfixed" in file else []
    remarks += ["partial: some of it could not be parsed"] * file["partial"]
    yield f"{file['file']}: {colour.score(file)}, {', '.join(remarks)}"


def _score_lines(file: Json) -> Iterator[str]:
    yield f"[Avvarre] {file['file']} — Score: {file['score']}/100 ({file['grade']})"
    if file["score"] < 60:
        yield f"[Avvarre] The score is under 60. `avvarre check {file['file']}` shows why."


def _check_lines(result: Json, everything: bool, least: float) -> Iterator[str]:
    files = result["files"]
    for file in files:
        if file["details"] or file.get("fixed") or len(files) == 1:
            yield from _file_lines(file, everything=everything)
            yield from [""] * (len(files) > 1)
    skipped = [each for each in result["skipped"] if each["cause"] != "exempt" or not files]
    yield from (f"Skipped {each['file']}: it {each['reason']}." for each in skipped[:20])
    if len(files) != 1 and (files or not skipped):
        yield f"Checked {text.count(len(files), 'file')}: {text.count(sum(f['violations'] for f in files), 'finding')}."
    if failing := [file["file"] for file in files if file["score"] < least]:
        yield f"Under {least:g}: {', '.join(failing[:10])}" + f" and {len(failing) - 10} more" * (len(failing) > 10)


def _print_sarif(files: list[Json]) -> None:
    from avvarre.lint import reporting

    emit(reporting.sarif(files), True, [])


@click.command()
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--fix", is_flag=True, help="Apply the safe fixes.")
@click.option("--min-score", type=_SCORE, metavar="N", default=0, help="Exit with 1 if a file scores less.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "full", "score-only", "sarif"], case_sensitive=False),
    help="`full` is one file's JSON, and `sarif` is for code scanning.  [default: text]",
)
@click.option("--all", "everything", is_flag=True, help="Show more than five findings of a rule in a file.")
@_language_option("Read the files as this language")
@click.option("--file", type=PATH, metavar="FILE", help="Check one file, with --format full as the default.")
@click.option("--light", "--fts-only", is_flag=True, hidden=True, expose_value=False)
@json_option
def check(
    paths: tuple[str, ...], file: str | None, form: str | None, min_score: float, as_json: bool, **options: Any
) -> None:
    """Audit the style of files and folders.

    With no PATHS it takes this folder. Findings alone do not fail it; --min-score does.
    """
    from avvarre.lint import checking

    targets = [*paths, *filter(None, [file])] or ["."]
    result = checking.check(targets, fix=options["fix"], language=options["language"], progress=progress.of("check"))
    files, form = result["files"], form or ("full" if file else "text")
    if file and not paths:
        files = [{**each, "file": os.path.abspath(each["file"])} for each in files]
    if form == "sarif":
        _print_sarif(files)
    elif form == "score-only":
        emit(result, as_json, itertools.chain.from_iterable(map(_score_lines, files)))
    elif form == "full":
        emit({**(files[0] if len(files) == 1 else {}), **(result if as_json or len(files) != 1 else {})}, True, [])
    else:
        emit(result, as_json, _check_lines(result, options["everything"], min_score))
    if any(each["score"] < min_score for each in files):
        sys.exit(1)


def _workspace_lines(result: Json, badge: bool) -> Iterator[str]:
    if not result["files"]:
        yield "There is no file here that has rules."
        return
    grades = ", ".join(f"{count} {letter}" for letter, count in result["grades"].items() if count)
    yield (
        f"{colour.score(result)}: {text.count(result['files'], 'file')} ({grades}), "
        + text.count(result["violations"], "finding")
    )
    yield ", ".join(f"{name} {each['score']} ({each['files']})" for name, each in result["languages"].items())
    yield result["trends"]["summary"]
    yield from (f"  worse: {each['file']} {each['from']} -> {each['to']}" for each in result["trends"]["worsened"])
    yield from (f"Skipped {each['file']}: it {each['reason']}." for each in result["unreadable"][:5])
    yield from (f"config.yaml names `{name}`, which is no rule." for name in result["unknown_rules"])
    if result["recorded"]:
        yield f"Recorded in {result['recorded']}"
    if badge:
        yield result["badge"]["markdown"]
    if result["heatmap"]:
        yield "\nCommonest: " + ", ".join(f"{each['rule']} ({each['count']})" for each in result["rules"][:5])
        yield "\nScore  Findings  File"
    for each in result["heatmap"]:
        yield (
            f"{each['score']:3} {colour.mark(each['grade'])}  {each['violations']:8}  {each['file']}"
            + " (partial)" * each["partial"]
        )


@click.command()
@click.argument("folder", default=".", type=PATH)
@_language_option("Only files of this language")
@limit_option(20, "files to list", least=0)
@click.option("--record/--no-record", default=True, help="Keep the scores in .avvarre/history/.  [default: record]")
@click.option("--badge", is_flag=True, help="Show Markdown for a badge.")
@click.option("--min-score", type=_SCORE, metavar="N", default=0, help="Exit with 1 if the mean is less.")
@json_option
def workspace(
    folder: str, language: str, limit: int, record: bool, badge: bool, min_score: float, as_json: bool
) -> None:
    """Score every file, and show the worst and the trend."""
    from avvarre.lint import workspace as scanning

    result = scanning.scan(folder, language, limit=limit, record=record, progress=progress.of("check"))
    emit(result, as_json, _workspace_lines(result, badge))
    if result["score"] < min_score:
        sys.exit(1)


@click.command()
@click.option("--base", default="", metavar="REV", help="Judge this branch's commits since it left REV.")
@click.option("--worktree", is_flag=True, help="Judge the files on disk, staged or not.")
@click.option(
    "--min-score",
    "--threshold",
    "threshold",
    type=_SCORE,
    metavar="N",
    default=80,
    show_default=True,
    help="The least score that passes.",
)
@click.option("--whole-files", "--whole", "whole", is_flag=True, help="Count faults that were there before.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "sarif"], case_sensitive=False),
    help="`sarif` is for code scanning.  [default: text]",
)
@json_option
def pr(form: str | None, as_json: bool, **options: Any) -> None:
    """Pass or fail what is staged, or a branch.

    It exits with 1 if a changed file scores too low or a contract falls short.
    """
    from avvarre.contracts import weakening
    from avvarre.lint import gate

    result = weakening.pr(project.current(), **options)
    if form == "sarif":
        _print_sarif(result["files"])
    else:
        details = [line for file in result["files"] if file["details"] for line in (*_file_lines(file), "")]
        is_idle = not (result["files"] or result["contracts"] or options["base"] or options["worktree"])
        hint = ["`--worktree` judges the files on disk, and `--base REV` a branch."] * is_idle
        emit(result, as_json, [*details, *gate.summary(result), *weakening.for_review(result, options["base"]), *hint])
    if not result["passed"]:
        sys.exit(1)


@click.command()
@click.argument("wanted", metavar="[RULE|LANGUAGE]", default="")
@_language_option("Only rules of this language")
@limit_option(200, "rules to list")
@click.option("--offset", type=click.IntRange(0), metavar="N", default=0, help="The number of rules to skip.")
@click.option(
    "--test", is_flag=True, help="Run the examples of the rules in .avvarre/rules/; exit with 1 if one fails."
)
@json_option
def rules(wanted: str, language: str, limit: int, offset: int, test: bool, as_json: bool) -> None:
    """List the style rules, or explain one."""
    from avvarre.lint import catalogue, languages

    if test:
        result = catalogue.try_examples(project.current())
        total = f"{text.count(result['examples'], 'example')} of {text.count(result['rules'], 'rule')}"
        emit(result, as_json, [*result["failures"], f"{total}; {len(result['failures'])} failed."])
        sys.exit(bool(result["failures"]))
    if not language and wanted.lower() in languages.supported():
        language, wanted = wanted, ""
    result = catalogue.listing(project.current(), language, limit, offset, wanted)
    lines = []
    # A team's rule is there once for each of its languages.
    for rule in {rule["id"]: rule for rule in result["rules"]}.values():
        lines.append(f"{rule['id']:16} {colour.mark(rule['severity'], 8)} {rule['name']}")
        lines += [f"  {rule['description']}", f"  {rule['guideSection']} {rule['guideUrl']}".rstrip()] if wanted else []
    emit(result, as_json, lines)


@click.command()
@click.argument("path", type=PATH)
@click.option("--restart", is_flag=True, help="Forget the rounds so far.")
@json_option
def autopilot(path: str, restart: bool, as_json: bool) -> None:
    """Mend a file round by round: fix what is safe, say what is next."""
    from avvarre.lint import autopilot as piloting

    result = piloting.step(project.current(), path, restart=restart)
    state = f"Stop: {result['reason']}." if result["done"] else "Mend these, then run this again:"
    head = (
        f"Round {result['round']}: {result['start']} -> {result['score']} ({result['grade']}), {result['fixed']} fixed."
    )
    emit(result, as_json, [f"{head} {state}", *_finding_lines(result["file"], result["next"])])
