"""Which model the user has chosen. Only flags, the environment and the user's own settings can say."""

import os
import urllib.parse
from dataclasses import dataclass, field

from avvarre import config, errors, network
from avvarre.project import Project

COMPATIBLE = "compatible"
_ASSUMED_PRICE = (3.0, 15.0)
_ALIASES = {"xai": "grok", "claude": "anthropic", "google": "gemini", "openaicompatible": COMPATIBLE}
_SETTINGS = ("provider", "base_url", "api_key", "model", "timeout", "price")


@dataclass(frozen=True)
class Provider:
    """A service's defaults. `prefix` starts the names of its own variables; one that has a prefix needs a key."""

    dialect: str
    url: str = ""
    model: str = ""
    prefix: str = ""


PROVIDERS = {
    "openai": Provider("openai", "https://api.openai.com/v1", "gpt-5.4-mini", "OPENAI"),
    "anthropic": Provider("anthropic", "https://api.anthropic.com", "claude-sonnet-5-5", "ANTHROPIC"),
    "gemini": Provider("gemini", "https://generativelanguage.googleapis.com", "gemini-flash-latest", "GEMINI"),
    "grok": Provider("openai", "https://api.x.ai/v1", "grok-4", "GROK"),
    "ollama": Provider("openai", "http://localhost:11434/v1"),
    "lmstudio": Provider("openai", "http://localhost:1234/v1"),
    COMPATIBLE: Provider("openai"),
}


class ModelError(errors.UserError):
    """No answer could be had from a model. The message names the cause and the cure."""


class NotChosenError(ModelError):
    """The user has neither asked for a model nor turned models off."""


@dataclass(frozen=True)
class Choice:
    """What a command's flags say."""

    provider: str = ""
    model: str = ""


@dataclass(frozen=True)
class Endpoint:
    """Where requests go. `price` is dollars for a million tokens in and out, where the user has given it."""

    provider: str
    url: str
    model: str
    key: str = field(default="", repr=False)
    timeout: float = 120
    price: tuple[float, float] | None = None

    @property
    def host(self) -> str:
        """The host and port, fit to show."""
        return urllib.parse.urlsplit(self.url).netloc

    @property
    def is_loopback(self) -> bool:
        """Whether the server is on this machine."""
        return network.is_loopback(self.url)


def keys_at_hand() -> list[str]:
    """Returns the providers whose key is in the environment. That alone chooses none of them."""
    return [name for name, each in PROVIDERS.items() if each.prefix and _variable(f"{each.prefix}_API_KEY")]


def choose(project: Project, choice: Choice | None = None) -> Endpoint:
    """Returns the endpoint that flags, then the environment, then the user's settings name.

    Raises:
        ModelError: None is named, or what is named cannot be used.
    """
    choice, settings = choice or Choice(), config.load(project)
    if not settings.ai_enabled:
        raise ModelError("Models are turned off by `ai: false` in a config.yaml, or by one that cannot be read.")
    environment = {name: _variable(f"AI_{name.upper()}") for name in _SETTINGS}
    written = {name: dict(settings.ai).get(name.replace("_", ""), "") for name in _SETTINGS}
    layers = [{**dict.fromkeys(_SETTINGS, ""), "provider": choice.provider}, environment, written]
    name = next(filter(None, map(_provider_in, layers)), "")
    if not name:
        hint = next(iter(keys_at_hand()), "")
        cure = f"set AI_PROVIDER={hint} to use the key in your environment" if hint else "set AI_PROVIDER to use one"
        raise NotChosenError(f"No model is chosen: {cure}.")
    if name in ("none", "off"):
        raise ModelError(f"Models are turned off: the provider is {name}.")
    if name not in PROVIDERS:
        raise ModelError(f"There is no provider {name[:40]!r}. Choose from: {', '.join(PROVIDERS)}.")
    provider = PROVIDERS[name]
    own = {key: _variable(f"{provider.prefix}_{key.upper()}") if provider.prefix else "" for key in _SETTINGS[1:4]}
    if provider.dialect != "openai" and own["api_key"] and environment["api_key"] and environment["base_url"]:
        # Two services are set up, and AI_PROVIDER picks between them: neither may get the other's key.
        environment.update(base_url="", api_key="", model="")
    layers = [layer for layer in layers if _provider_in(layer) in ("", name)]
    url = next((layer["base_url"] for layer in layers if layer["base_url"]), "")
    layers = [layer for layer in layers if layer["base_url"] in ("", url)]
    values = {key: next((layer[key] for layer in layers if layer[key]), own.get(key, "")) for key in _SETTINGS}
    model = choice.model or (own["model"] if name == "gemini" else "") or values["model"] or provider.model
    return _checked(name, {**values, "base_url": values["base_url"] or provider.url, "model": model})


def is_chosen() -> bool:
    """Says whether the user's environment or settings name a model that can be used."""
    try:
        return bool(choose(Project()))
    except ModelError:
        return False


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def spelled(written: str) -> str:
    """Returns the one spelling of a provider's name: `LM Studio` is `lmstudio`."""
    name = "".join(filter(str.isalnum, written.lower()))
    return _ALIASES.get(name, name)


def _provider_in(layer: dict[str, str]) -> str:
    return spelled(layer["provider"]) or (COMPATIBLE if layer["base_url"] else "")


def _checked(name: str, values: dict[str, str]) -> Endpoint:
    provider, url, key = PROVIDERS[name], values["base_url"].rstrip("/"), values["api_key"]
    try:
        parts = urllib.parse.urlsplit(url)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        is_usable = False
    if not is_usable or not (url.isascii() and url.isprintable()) or " " in url:
        raise ModelError("Set AI_BASE_URL to an http:// or https:// address, with no password in it.")
    if provider.prefix and not key and url == provider.url:
        raise ModelError(f"There is no key for {name}. Set {provider.prefix}_API_KEY.")
    if not (key.isascii() and key.isprintable()):
        raise ModelError("The key holds a character that no key has. Copy it again.")
    if name == "ollama" and not values["model"]:
        raise ModelError("Set AI_MODEL to one of the models that `ollama list` shows.")
    timeout, price = _numbers(values["timeout"] or "120", 1, "AI_TIMEOUT", "seconds")[0], None
    if values["price"]:
        inward, outward = _numbers(values["price"], 2, "AI_PRICE", "dollars for a million tokens in and out, as 3/15")
        price = (inward, outward)
    return Endpoint(name, url, values["model"], key, timeout or 120, price)


def _numbers(written: str, count: int, name: str, meaning: str) -> list[float]:
    try:
        numbers = [float(part.strip(" $").replace(",", ".")) for part in written.split("/")]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(0 <= number < 1e6 for number in numbers):
        raise ModelError(f"{name} should be {meaning}.")
    return numbers


def cost(endpoint: Endpoint | None, tokens_in: int, tokens_out: int) -> tuple[float, str]:
    """Returns an estimate in dollars, and what it rests on."""
    if endpoint and not endpoint.price and endpoint.is_loopback:
        return 0.0, "taking a server on this machine to be free"
    given = endpoint.price if endpoint else None
    inward, outward = given or _ASSUMED_PRICE
    basis = f"at {'' if given else 'an assumed '}${inward:g} in and ${outward:g} out per million tokens"
    return round((tokens_in * inward + tokens_out * outward) / 1e6, 4), basis + ("" if given else "; AI_PRICE sets it")
