"""Talks to the team's server. Its address and the token come from the user, never from a repository."""

import contextlib
import copy
import functools
import http.client
import json
import os
import re
import ssl
import time
import urllib.error
import urllib.parse
import urllib.request
from typing import TypeVar

from pydantic import ValidationError

from avvarre import __version__, config, errors, git, network, redact, text, userdirs, yamltext
from avvarre.project import Project
from avvarre.team import wire

Reply = TypeVar("Reply", bound=wire.Message)
_TIMEOUT = 120
_ATTEMPTS, _LONGEST_WAIT = 5, 10
_MAX_REPLY = 32_000_000


def _check_address(url: str, *, allow_http: bool) -> None:
    try:
        parts = urllib.parse.urlsplit(url)
        is_plain = parts.port != 0 and not (parts.query or parts.fragment or "@" in parts.netloc)
    except ValueError:
        is_plain = False
    if not is_plain or parts.scheme not in ("http", "https") or not parts.hostname or not re.fullmatch("[!-~]+", url):
        raise errors.UserError("The team's address should be like https://host:port, with no password or query.")
    if parts.scheme == "http" and not network.is_loopback(url) and not allow_http:
        raise errors.UserError(
            f"{url} would carry the token in the clear. Use https, or on a network that you trust set "
            "AVVARRE_TEAM_ALLOW_HTTP=1."
        )


class Client:
    """A token's access to a server, and the repository that it is used for."""

    def __init__(self, url: str, token: str, repo: str, *, allow_http: bool = False) -> None:
        _check_address(url, allow_http=allow_http)
        if not re.fullmatch("[!-~]{1,500}", token):
            raise errors.UserError("Set AVVARRE_TEAM_TOKEN to a token from `avvarre serve token add`.")
        self.url, self.repo, self._token = url.rstrip("/"), repo, token
        self._opener = network.opener(url)

    @functools.cached_property
    def identity(self) -> wire.Identity:
        """What the server says about the token."""
        return self.ask("me", wire.Identity)

    def about(self, repo: str) -> "Client":
        """Returns the same access for another repository."""
        other = copy.copy(self)
        other.repo = repo
        return other

    def folder(self, project: Project) -> str:
        """Returns where this user keeps what one checkout has exchanged with this server's database."""
        name = text.digest(f"{self.identity.instance}\0{self.repo}\0{project.root}")
        return os.path.join(userdirs.make_private(project.personal), "team", name)

    def ask(self, operation: str, reply: type[Reply], **fields: object) -> Reply:
        """Sends a request about the repository, and waits a little if the server is busy.

        Raises:
            wire.ConflictError: A lease was lost.
            errors.UserError: Anything else went wrong.
        """
        written = json.dumps({"repo": self.repo, **fields}, ensure_ascii=False, default=wire.Message.model_dump)
        for attempt in range(1, _ATTEMPTS + 1):
            status, body, wait = self._post(operation, written.encode("utf-8", "replace"))
            if status not in (429, 503) or wait > _LONGEST_WAIT or attempt == _ATTEMPTS:
                break
            time.sleep(wait or attempt / 4)
        if status != 200:
            raise self._refusal(status, body)
        try:
            return reply.model_validate_json(body)
        except ValidationError as error:
            said = redact.line(wire.complaint(error))
            raise errors.UserError(f"{self.url} did not answer as avvarre does ({said}). Check the address.") from None

    def _refusal(self, status: int, body: bytes) -> errors.UserError:
        said = "Check the address."
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            said = redact.line(str(json.loads(body)["error"]), 500)
        if 300 <= status < 400:
            said = "A redirect is never followed: set AVVARRE_TEAM_URL to the final address."
        return wire.ConflictError(said) if status == 409 else errors.UserError(f"{self.url} answered {status}. {said}")

    def _post(self, operation: str, body: bytes) -> tuple[int, bytes, int]:
        """Returns the status, the body, and the seconds that the server asks us to wait."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        headers["User-Agent"] = f"avvarre/{__version__}"
        request = urllib.request.Request(f"{self.url}/v1/{operation}", body, headers)
        try:
            try:
                response = self._opener.open(request, timeout=_TIMEOUT)
            except urllib.error.HTTPError as error:
                response = error
            with response:
                wait = response.headers.get("Retry-After", "")[:6]
                return response.status, response.read(_MAX_REPLY), int(wait) if wait.isdecimal() else 0
        except (OSError, http.client.HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, urllib.error.URLError) else error
            said = redact.line(str(getattr(cause, "strerror", "") or cause), 160)
            cure = "Check that `avvarre serve` is running there."
            if isinstance(cause, ssl.SSLCertVerificationError):
                cure = "If your team signs its own certificates, set SSL_CERT_FILE to its authority's."
            elif isinstance(cause, BrokenPipeError | ConnectionResetError) and len(body) > 65_536:
                cure = f"The request of {len(body):,} bytes may be over the server's --max-body."
            raise errors.UserError(f"No answer could be had from {self.url} ({said}). {cure}") from None


def repository_name(project: Project) -> str:
    """Returns the name that all clones of a project share: `host/owner/name` from `origin`, else the folder's name."""
    origin = git.run(project.repository, "config", "--get", "remote.origin.url").strip() if project.repository else ""
    remote = re.fullmatch(r"(?!file:)[\w+.-]+://(?:.*@)?([^/:]+)(?::\d*)?/+([^?#]+).*", origin)
    remote = remote or re.fullmatch(r"(?!file:)(?:[^/]*@)?([^/\\:]{2,}):/*(.+)", origin)
    if remote:
        name = f"{remote[1].lower()}/{remote[2].rstrip('/')}"
    else:
        place = origin or (project.repository.common if project.repository else project.root)
        name = place.replace("\\", "/").rstrip("/").removesuffix("/.git").rpartition("/")[2]
    return text.well_formed(f"{name.removesuffix('.git')}/{project.prefix}".rstrip("/"))


def is_chosen() -> bool:
    """Says whether the user has named a server."""
    return bool(os.environ.get("AVVARRE_TEAM_URL", "").strip() or dict(config.load(Project()).team).get("url"))


def connect(project: Project, repo: str | None = None) -> Client:
    """Returns a client for the user's server. Nothing is sent yet."""
    settings = config.load(project)
    saved = dict(settings.team)
    url = os.environ.get("AVVARRE_TEAM_URL", "").strip() or saved.get("url", "")
    if not url:
        place = os.path.join(userdirs.config(), "config.yaml")
        advice = f"No team server is set. Set AVVARRE_TEAM_URL and AVVARRE_TEAM_TOKEN, or `team:` in {place}."
        raise errors.UserError(" ".join((advice, *settings.problems[:2])))
    if url.rstrip("/") != saved.get("url", url).rstrip("/"):
        saved = {}  # A saved token is for the server that is saved with it.
    token = os.environ.get("AVVARRE_TEAM_TOKEN", "").strip() or saved.get("token", "")
    allow_http = config.is_set("AVVARRE_TEAM_ALLOW_HTTP")
    with contextlib.suppress(ValueError):
        allow_http = allow_http or yamltext.boolean(saved.get("allowhttp", "false"))
    name = repo or os.environ.get("AVVARRE_TEAM_REPO") or repository_name(project)
    return Client(url, token, name, allow_http=allow_http)
