"""Sends questions to the chosen model, and tries again when that may help."""

import http.client
import json
import random
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Sequence
from concurrent import futures

from avvarre import __version__, network, redact, text
from avvarre.llm import dialects, endpoints
from avvarre.llm.endpoints import ModelError
from avvarre.project import Project
from avvarre.records import Json

Progress = Callable[[int, int], None]
_ATTEMPTS = 3
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 30.0
_MAX_REPLY = 4_000_000
_AT_ONCE = 4
_EXPECTED_TOKENS_OUT = 600
_CURES = {401: "Check the key.", 403: "Check the key.", 404: "Check AI_MODEL and AI_BASE_URL.", 429: "Try again later."}


class Client:
    """One command's use of a model. Once the service itself has failed, nothing more is sent."""

    def __init__(self, endpoint: endpoints.Endpoint) -> None:
        self.endpoint = endpoint
        self._plain = False
        self._outage = ""
        self._opener = network.opener(endpoint.url)

    def ask_all(
        self, questions: Sequence[dialects.Question], progress: Progress | None = None
    ) -> list[tuple[list[Json], int] | ModelError]:
        """Returns for each question its items and the tokens used, or else what went wrong."""

        def attempt(question: dialects.Question) -> tuple[list[Json], int] | ModelError:
            try:
                return self.ask(question)
            except ModelError as error:
                return error

        report = progress or (lambda done, total: None)
        results: list[tuple[list[Json], int] | ModelError] = []
        # The first goes alone, so that a wrong key costs one request. A local server would only queue the rest.
        alone = len(questions) if self.endpoint.is_loopback else 1
        for question in questions[:alone]:
            report(len(results), len(questions))
            results.append(attempt(question))
        with futures.ThreadPoolExecutor(_AT_ONCE) as pool:
            for result in pool.map(attempt, questions[alone:]):
                report(len(results), len(questions))
                results.append(result)
        report(len(results), len(questions))
        return results

    def ask(self, question: dialects.Question) -> tuple[list[Json], int]:
        """Returns the items of the answer, and the tokens used.

        Raises:
            ModelError: There is no usable answer.
        """
        if self._outage:
            raise ModelError(self._outage)
        status, body = self._exchange(question, self._plain)
        if status in (400, 422) and not self._plain:
            status, body = self._exchange(question, True)
            self._plain = status == 200
        if status != 200:
            cure = "A redirect is never followed: set AI_BASE_URL to the final address." * (300 <= status < 400)
            said = redact.line(self._without_key(dialects.complaint(body)), 200).rstrip(".")
            message = f"{self.endpoint.host} answered {status}{said and f' ({said})'}. {_CURES.get(status, cure)}"
            if status not in (400, 413, 422):  # Those may be about this question alone, such as its size.
                self._outage = message.strip()
            raise ModelError(message.strip())
        try:
            written, tokens, ending = dialects.answer(self.endpoint, json.loads(body))
        except (ValueError, RecursionError):
            self._outage = f"{self.endpoint.host} did not answer in JSON. Check AI_BASE_URL."
            raise ModelError(self._outage) from None
        found = dialects.items(self._without_key(written), question.key)
        if found is None:
            why = f" (it ended with {redact.line(ending, 40)})" if ending else ""
            raise ModelError(f"The model's answer was not the JSON that was asked for{why}. Try another model.")
        return found, tokens

    def _without_key(self, value: str) -> str:
        # A short key is a local server's placeholder, such as `ollama`, and may well be a word of the text.
        return value.replace(self.endpoint.key, redact.MASK) if len(self.endpoint.key) >= 10 else value

    def _exchange(self, question: dialects.Question, plain: bool) -> tuple[int, bytes]:
        """Sends a request until it is answered for good, or the attempts run out."""
        address, headers, body = dialects.request(self.endpoint, question, plain=plain)
        headers = {name: value for name, value in headers.items() if value}
        headers |= {"Content-Type": "application/json", "User-Agent": f"avvarre/{__version__}"}
        request = urllib.request.Request(address, self._without_key(json.dumps(body)).encode(), headers)
        attempt = 0
        while True:
            wait = _FIRST_WAIT * 2**attempt * random.uniform(1, 1.5)
            attempt += 1
            try:
                status, reply, asked = self._post(request)
                wait = max(wait, asked)
                if (status not in (408, 429) and status < 500) or attempt == _ATTEMPTS or wait > _LONGEST_WAIT:
                    return status, reply
            except (OSError, http.client.HTTPException, ValueError) as error:
                cause = error.reason if isinstance(error, urllib.error.URLError) else error
                # A request that timed out may still be charged for, and waiting twice more helps nobody.
                if attempt == _ATTEMPTS or isinstance(cause, (TimeoutError, ssl.SSLError, ValueError)):
                    self._outage = self._unreachable(cause)
                    raise ModelError(self._outage) from None
            time.sleep(wait)

    def _unreachable(self, cause: object) -> str:
        if isinstance(cause, TimeoutError):
            return f"{self.endpoint.host} gave no answer in {self.endpoint.timeout:g} s. AI_TIMEOUT allows longer."
        said = redact.line(self._without_key(str(getattr(cause, "strerror", "") or cause)), 120)
        return f"No answer could be had from {self.endpoint.host} ({said}). Check that it is running and reachable."

    def _post(self, request: urllib.request.Request) -> tuple[int, bytes, float]:
        """Returns the status, the body, and the seconds that the server asks us to wait."""
        deadline = time.monotonic() + self.endpoint.timeout
        try:
            response = self._opener.open(request, timeout=self.endpoint.timeout)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            body = b""
            while piece := response.read1(65_536):
                body += piece
                if len(body) > _MAX_REPLY:
                    raise ValueError(f"its reply is over {_MAX_REPLY:,} bytes")
                if time.monotonic() > deadline:
                    raise TimeoutError
            asked = response.headers.get("Retry-After", "").strip()
            return response.status, body, float(asked) if asked.replace(".", "", 1).isdecimal() else 0


def connect(project: Project, choice: endpoints.Choice | None = None) -> Client | ModelError:
    """Returns a client for the user's model, or else why there is none. Nothing is sent yet."""
    try:
        return Client(endpoints.choose(project, choice))
    except ModelError as error:
        return error


def preview(model: Client | ModelError, questions: Sequence[dialects.Question]) -> Json:
    """Returns exactly what would be sent and where, with its estimated cost."""
    endpoint = model.endpoint if isinstance(model, Client) else None
    tokens_in, tokens_out = sum(each.tokens for each in questions), _EXPECTED_TOKENS_OUT * len(questions)
    dollars, basis = endpoints.cost(endpoint, tokens_in, tokens_out)
    target = f"{endpoint.model or 'the model'} at {endpoint.host}" if endpoint else "a model, if one were chosen"
    return {
        "host": endpoint and endpoint.host,
        "model": endpoint and endpoint.model,
        "requests": [
            {"subject": q.subject, "tokens": q.tokens, "instructions": q.instructions, "material": q.material}
            for q in questions
        ],
        "tokensIn": tokens_in,
        "tokensOut": tokens_out,
        "dollars": dollars,
        "summary": f"{text.count(len(questions), 'request')} of about {tokens_in:,} tokens in all would go to "
        f"{target}: about ${dollars:.2f}, {basis}.",
    }
