"""Holds the manual against the product: its generated pages, examples, commands, links, settings and architecture."""

import ast
import functools
import re
import shutil
import sys
import urllib.parse

import click
import pytest
import yaml

from avvarre import config, yamltext
from avvarre import project as projects
from avvarre.lint import settings
from avvarre.llm import endpoints
from tests import generated, manual, references
from tests.support import ROOT, User, write

WALK = "docs/getting-started.md"
RUN = [
    name
    for name in manual.PAGES
    if name not in (WALK, "docs/benchmarks.md")
    and any(
        step.mark != "not run" and (step.mark or step.language in manual.SHELLS) for step in manual.read(name).steps
    )
]
# Options of other programs, which pages name on their own.
FOREIGN = {"--allowedTools", "--filter", "--no-file-parallelism"}
# Variables that libraries read for us.
OF_LIBRARIES = {"SSL_CERT_FILE", "WATCHFILES_FORCE_POLLING"}

needs_bash = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="the examples are for bash")


def test_generated_files_are_current():
    stale = [name for name, text in generated.everything().items() if (ROOT / name).read_text(encoding="utf-8") != text]
    assert stale == [], "run `python -m tests.generated`"
    assert re.search(r"\d+ rules in \d+ languages", (ROOT / "README.md").read_text(encoding="utf-8"))


def load(reader, path):
    """Has the product load a file that a page shows."""
    if path.endswith("config.yaml"):
        project = projects.find(str(reader.folder))
        assert config.load(project).problems == () and settings.Settings(project).unknown_names() == []
    elif path.startswith(".avvarre/rules/"):
        reader.run("avvarre rules --test")
    elif path.startswith(".avvarre/contracts/"):
        # The example is about no real backend, so only the diagnostics of its own form count.
        assert not re.findall(r'"A100[016]"', reader.run("avvarre contracts check --json || test $? = 1"))
    else:
        assert not path.endswith(".yaml"), f"nothing here loads {path}"


@pytest.fixture(scope="module")
def walked(tmp_path_factory):
    """The reader who has followed "Getting started"."""
    ana = User(tmp_path_factory.mktemp("walk") / "hôme of ana", "Ana")
    reader = manual.Reader(ana, ana.home / "avvarre")
    reader.follow(WALK, load)
    return reader


@needs_bash
@pytest.mark.parametrize("name", RUN)
def test_the_examples_run_and_print_what_is_shown(walked, user, name):
    shop = user.clone(walked.user.home / "shop", user.home / "shop")
    manual.Reader(user, shop.root, walked.ids).follow(name, load)
    assert shop.hook_errors() == []


@needs_bash
@pytest.mark.parametrize(
    "example",
    [
        "```sh\ntrue\nfalse\n```",
        "```sh\nfalse | cat\n```",
        "```sh\ntrue  # exits with 1\n```",
        "```console\n$ echo one two\none\n```",
        "```console\n$ echo one two\n... one\n```",
    ],
)
def test_a_wrong_example_fails(user, example):
    with pytest.raises(AssertionError):
        manual.Reader(user, user.home).take(*manual.parse(example).steps)


@pytest.mark.parametrize("name", manual.PAGES)
def test_no_block_escapes_the_checks(name):
    for step in manual.read(name).steps:
        place = f"{name}:{step.line}"
        assert step.language in (None, "text", *manual.SHELLS) or step.mark, f"{place} needs a language or a mark"
        assert step.language is not None or step.mark in ("run", "agent"), f"{place}: a block has to follow the mark"
        if step.language == "yaml":
            assert yaml.safe_load(step.text), place


@functools.cache
def contexts():
    return list(references.walk())


def options(context):
    params = [param for param in context.command.get_params(context) if isinstance(param, click.Option)]
    return {flag: param for param in params for flag in (*param.opts, *param.secondary_opts)}


def fault_in(context, words):
    """Returns what the click tree does not know of the words after a command. Capitals stand for any value."""
    known = options(context)
    while words:
        word, *words = words
        if re.match(r"--?[a-z]", word):
            if not (option := known.get(word.partition("=")[0])):
                return f"`{context.command_path}` has no {word}"
            if words and not (option.is_flag or "=" in word or words[0].startswith("-")):
                value, *words = words
                if value.islower() and set(value.split("|")) - set(getattr(option.type, "choices", value.split("|"))):
                    return f"{word} does not take {value}"
        elif isinstance(context.command, click.Group) and word.islower():
            below = {each.info_name: each for each in contexts() if each.parent is context}
            faults = (
                fault_in(below[name], words) if name in below else f"`{context.command_path}` has no {name}"
                for name in word.split("|")
            )
            return next(filter(None, faults), None)
    return None


def is_scripts(flag, scripts):
    return any(f'"{flag}"' in script.read_text(encoding="utf-8") for script in scripts)


def fault_of(code):
    """Returns what is wrong with a command, an option, a tool or a script that a page names."""
    plain = re.sub(r"""'[^']*'|"[^"]*"|\{[^}]*\}""", "VALUE", code)
    first, *words = re.sub(r"[\[\],]|\.\.\.", "", re.split(r" [#>]", plain)[0]).split() or [""]
    flags = [word.partition("=")[0] for word in (first, *words) if re.match(r"--[a-z]", word)]
    if first == "avvarre":
        return None if words[:1] == ["hook"] else fault_in(contexts()[0], words)
    if first in ("python", "python3") and words and words[0].endswith(".py"):
        first, *words = words
    if first == "install.py" or re.fullmatch(r"(bench|tests)/\w+\.py", first):
        if not (ROOT / first).exists():
            return "there is no such script"
        shared = options(next(each for each in contexts() if each.info_name == "install")) if "/" not in first else ()
        return next((flag for flag in flags if flag not in shared and not is_scripts(flag, [ROOT / first])), None)
    if flags[:1] == [first.partition("=")[0]] and first != "--NAME":
        scripts = [ROOT / "install.py", ROOT / "tests/run.py", *(ROOT / "bench").glob("*.py")]
        known = FOREIGN.union(*map(options, contexts()))
        return None if flags[0] in known or is_scripts(flags[0], scripts) else "no command has this option"
    if re.fullmatch(r"avvarre_[a-z_]+", first):
        return None if first in manual.read("docs/mcp-tools.md").anchors else "there is no such tool"
    if re.fullmatch(r"[/$]avvarre[a-z-]*", first):
        return None if (ROOT / "commands" / f"{first[1:]}.md").exists() else "there is no such slash command"
    faults = [fault_in(each, words) for each in contexts() if each.info_name == first]  # As in `memory add --pin`.
    return faults[0] if faults and all(faults) else None


@pytest.mark.parametrize("name", manual.PAGES)
def test_commands_options_and_tools_exist(name):
    page = manual.read(name)
    lines = [command for step in page.steps if step.language in manual.SHELLS for command, _ in manual.commands(step)]
    lines += [line for step in page.steps if step.language == "yaml" for line in re.findall("run: (.*)", step.text)]
    named = [part for line in (*lines, *page.code) for part in re.split(r" (?:&&|\|) ", line)]
    assert {code: fault for code in named if (fault := fault_of(code))} == {}


@pytest.mark.parametrize(
    "code",
    [
        "avvarre remember",
        "avvarre memory forget ID",
        "avvarre tasks add|drop TITLE",
        "avvarre check [--fix] [--mend]",
        "avvarre memory add --kind rumour",
        "avvarre serve --port 1 tokens",
        "memory add --pinned",
        "--no-such-option",
        "python install.py --heavy",
        "python bench/nothing.py",
        "avvarre_memory_forget",
        "/avvarre-nothing",
    ],
)
def test_what_does_not_exist_is_found(code):
    assert fault_of(code)


@pytest.mark.parametrize("name", [*manual.PAGES, "docs/rules/README.md"])
def test_links_lead_somewhere(name):
    for link in manual.read(name).links:
        address = urllib.parse.urlsplit(link)
        if not address.scheme:
            target = (ROOT / name).parent / urllib.parse.unquote(address.path) if address.path else ROOT / name
            assert target.exists(), link
            assert not address.fragment or address.fragment in manual.read(target.resolve()).anchors, link


def test_the_readme_lists_every_page():
    assert set(manual.PAGES) - {link.partition("#")[0] for link in manual.read("README.md").links} == {"README.md"}


def rows(name, heading):
    """Returns the rows of a page's tables whose first column has this heading, as lists of cells."""
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", (ROOT / name).read_text(encoding="utf-8"), re.M)
    return [line.strip("| ").split(" | ") for table in tables for line in table.splitlines()]


def first_column(name, heading):
    return {code for row in rows(name, heading) for code in re.findall(r"`([^`]+)`", row[0])}


def test_the_architecture_names_every_package_and_module():
    folder = ROOT / "core/avvarre"
    parts = {f"{path.parent.name}/" for path in folder.glob("*/__init__.py")} | {p.name for p in folder.glob("*.py")}
    assert first_column("docs/contributing.md", "Part") == parts - {"__init__.py"}


def texts(node):
    return {each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)}


def test_every_setting_is_documented():
    source = ast.parse((ROOT / "core/avvarre/config.py").read_text(encoding="utf-8"))
    tests = [node for node in ast.walk(source) if isinstance(node, ast.Compare) and ast.unparse(node.left) == "normal"]
    keys = {*config._SWITCHES, *config._AI, *config._TEAM}.union(*map(texts, tests))
    keys |= {f"lint.{key}" for key in (*settings._NUMBERS, "quotes", "rules", "paths")}
    documented = first_column("docs/configuration.md", "Setting")
    assert set(map(yamltext.normal_key, documented)) == set(map(yamltext.normal_key, keys))


def test_the_documented_defaults_are_the_defaults(project):
    table = rows("docs/configuration.md", r"Setting \| Default")
    stated = [f"{key}: {value}\n" for row in table for key, value in re.findall(r"`([^`]+)``([^`]+)`", row[0] + row[1])]
    assert len(stated) > 10
    write(project.store, {"config.yaml": "".join(line for line in stated if not line.startswith("lint."))})
    assert config.load(project) == config.Config()


def variables_in_the_code():
    """Returns the names that reach `os.environ`, directly or through a function that passes its parameter on."""
    paths = [
        ROOT / "install.py",
        *(path for top in ("core", "hooks", "plugins") for path in (ROOT / top).rglob("*.py")),
    ]
    sources = [path.read_text(encoding="utf-8") for path in paths]
    readers = {"os.environ.get", "os.getenv"}
    for function in (part for source in sources for part in source.split("def ")[1:]):
        if (head := re.match(r"(\w+)\((\w+)", function)) and f"os.environ.get({head[2]}" in function:
            readers.add(head[1])
    name, code = r'"([A-Z][A-Z0-9_]+)"', "\n".join(sources)
    patterns = [rf"{re.escape(reader)}\(\s*{name}" for reader in readers]
    patterns += [rf"os\.environ\[{name}\](?! =)", rf"{name} (?:not )?in os\.environ", r'"((?i:avvarre)_[A-Z_]+)"']
    found = {variable for pattern in patterns for variable in re.findall(pattern, code)}
    found |= {each for names in re.findall(r"map\(os\.environ\.get, (.*)", code) for each in re.findall(name, names)}
    found |= {f"AI_{key.upper()}" for key in endpoints._SETTINGS} | {"GEMINI_MODEL"}
    prefixes = [provider.prefix for provider in endpoints.PROVIDERS.values() if provider.prefix]
    return found | {f"{prefix}_{key}" for prefix in prefixes for key in ("API_KEY", "BASE_URL")}


def test_every_environment_variable_is_documented():
    beside_settings = " ".join(row[1] for row in rows("docs/configuration.md", r"Setting \| Variable"))
    documented = first_column("docs/configuration.md", "Variable") | set(re.findall(r"`(\w+)`", beside_settings))
    assert documented == variables_in_the_code() | OF_LIBRARIES
