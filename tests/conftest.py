import os

import pytest

from avvarre import project as projects
from avvarre.lint import engine, settings
from tests import models
from tests.support import ROOT, User


def pytest_collection_modifyitems(items):
    """Puts the long tests first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: not (item.get_closest_marker("host") or item.get_closest_marker("packaging")))


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """Gives every test a scratch HOME, in this process too. Its path has a space and an accent."""
    ana = User(tmp_path / "hôme of ana", "Ana")
    for name in set(os.environ) - set(ana.env):
        monkeypatch.delenv(name)
    for name, value in ana.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(ana.home)
    return ana


@pytest.fixture
def vectors(user, monkeypatch):
    """Turns search by meaning on, with the model that tests/run.py fetched. Ask for it after `repo`."""
    folder = ROOT / ".venv" / "models" / "xenova-all-minilm-l6-v2"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the embedding model could not be fetched")
    for name, value in {"AVVARRE_LIGHT": "0", "AVVARRE_EMBED_MODEL": str(folder)}.items():
        monkeypatch.setenv(name, value)
        user.env[name] = value
    return folder


@pytest.fixture
def teammate(tmp_path):
    return User(tmp_path / "home of ben", "Ben")


@pytest.fixture
def repo(user, tmp_path):
    return user.repo(tmp_path / "shöp repo")


@pytest.fixture
def project(repo):
    return projects.find(str(repo.root))


@pytest.fixture
def audit(request, tmp_path, monkeypatch):
    """Audits code as a file of an empty project, by default the test module's `PATH`. A rule that crashes fails."""
    monkeypatch.setenv("AVVARRE_DEBUG", "1")

    def run(code, path=None):
        chosen = settings.Settings(projects.Project(str(tmp_path)))
        return engine.audit(chosen, path or request.module.PATH, code.encode())

    return run


@pytest.fixture
def model(user, monkeypatch):
    """Chooses a model on a loopback server, for this process and for commands."""
    with models.serving() as server:
        for name, value in {"AI_BASE_URL": server.url, "AI_MODEL": "tiny"}.items():
            monkeypatch.setenv(name, value)
            user.env[name] = value
        yield server
