"""Removes secrets and `<private>` passages from text before it is stored or shown.

Compiling a pattern costs a hook about half a millisecond, so each is tried only when the text holds one
of its cue strings. Every pattern runs in linear time: repeats are bounded or start at a word's edge.
"""

from __future__ import annotations

import re

from avvarre import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MASK = "[redacted]"
PRIVATE = "[private]"
MASKS = (MASK, PRIVATE)
MAX_CAPTURE = 8000

_EDGE = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))"
# Credentials that announce themselves: lower-case cues, then the whole credential.
_SHAPES = (
    (("akia", "asia", "abia", "acca"), r"A(?:KIA|SIA|BIA|CCA)[A-Z0-9]{16,}"),
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"(?:gh[pousr]|github_pat)_\w{16,}"),
    (("glpat-", "glrt-", "gldt-", "glptt-"), r"gl(?:pat|rt|dt|ptt)-[\w.-]{16,}"),
    (("sk-",), r"sk-(?:(?:ant|proj|svcacct|admin|or|live|test)-[\w-]{12,}|(?=[\w-]{0,40}[A-Za-z0-9]{16})[\w-]{20,})"),
    (("k_live_", "k_test_", "whsec_"), r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{10,}"),
    (("xox", "xapp-"), r"(?:xox[a-z]|xapp)-[A-Za-z0-9-]{10,}"),
    (("aiza", "ya29.", "gocspx-"), r"(?:AIza|ya29\.|GOCSPX-)[\w-]{20,}"),
    (("npm_", "hf_", "gsk_", "r8_", "xai-", "pplx-"), r"(?:(?:npm|hf|gsk|r8)_|xai-|pplx-)[A-Za-z0-9]{30,}"),
    (("pypi-ag", "dckr_pat_", "lin_api_", "hvs."), r"(?:pypi-Ag|dckr_pat_|lin_api_|hvs\.)[\w-]{20,}"),
    (("_v1_", "shpat_", "shpss_", "sbp_", "dapi"), r"(?:do[opr]_v1_|shp(?:at|ss)_|sbp_|dapi)[a-f0-9]{32,}"),
    (("sb_secret_", "sntry", "atatt", "ntn_"), r"(?:sb_secret_|sntry[su]_|ATATT|ntn_)[\w=+/-]{24,}"),
    (("avvt_",), r"avvt_[a-f0-9]{32,}"),
    (("sg.",), r"SG\.[\w-]{16,80}\.[\w-]{16,}"),
    (("age-secret-key-",), r"AGE-SECRET-KEY-1[A-Z0-9]{20,}"),
    ((":aa",), r"\d{8,10}:AA[\w-]{30,}"),
    (("eyj",), r"(?<![_-])eyJ[\w-]{6,}+\.[\w-]{6,}+\.[\w-]*"),
)
# Credentials known by what stands before them, which is group 1.
_CONTEXTS = (
    (("://",), r"(://[^\s:/@]{0,200}+:)(?![$<{\[*]|%[s(]|\d{1,5}[/?])(?:[^\s/]{1,300}|[^\s@]{1,300}+)(?=@)"),
    (("://",), r"(://)[A-Za-z0-9_-]{24,300}(?=@)"),
    (("hooks.slack.com",), r"(hooks\.slack\.com/(?:services|workflows)/)[\w/]{16,}"),
    (("/api/webhooks/",), r"(/api/webhooks/\d+/)[\w-]{20,}"),
    (("bearer",), r"(?i)(\bbearer[ \t]+)(?=[\w.~+/-]{0,80}[\d])[\w.~+/-]{8,}=*"),
    (("authorization",), r"(?i)(authorization[\"']?[ \t]*[:=][ \t]*[\"']?(?:basic|bearer|token) +)[\w.~+/-]{6,}=*"),
    (("cookie:",), r"(?i)(cookie: *[\w.-]{1,80}=)[^\n\"']{8,}"),
    (("sig=", "signature="), r"(?i)([?&](?:sig|(?:x-\w{1,8}-)?signature)=)[\w%+/=-]{16,}"),
    (("curl",), r"(curl\b[^\n]{0,300}? (?:-u|--user)[ =]?[\"']?[^\s:]{1,100}:)(?![$\[])[^\s\"']+"),
    (("mysql", "mariadb"), r"((?:mysql\w{0,8}|mariadb)\b[^\n]{0,200}? -p)(?![$\[])\S+"),
    (("sshpass", "login"), r"((?:sshpass|(?:docker|podman|az) login\b[^\n]{0,200}?) -p ?)(?![$\[])\S+"),
    (("redis-cli",), r"(redis-cli\b[^\n]{0,200}? -a )(?![$\[])\S+"),
    (("identified by", "password '"), r"(?i)(\b(?:identified by|with password|encrypted password) ')[^'\n]+"),
)
_IN_ADDRESSES = 4  # The first so many of these are parts of URLs, which cannot be mistaken for code.
# A string (2) that is assigned, or follows a scheme of authorisation.
_LITERAL = r"""([:=]>?[ \t]{0,40}[bru]?["'](?:Bearer |Basic )?)([^\s"']{8,500})["']"""
_KEY = r"(?s)BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?:(?!-----END).){0,14000}"
_NAME_CUES = ("pass", "pwd", "secret", "token", "key", "credential", "auth")
# A telling word (1), more of the name (2), and what joins the name to its value (3).
_ASSIGNMENT = (
    r"(?i)(pass(?:word|wd|phrase)?|pwd|secret(?:_key_base)?|token|key|credentials?|auth)"
    r"(_(?!key|token|secret|pass|pwd)[a-z0-9]{1,12})?(\\?[\"'`]?\]?\*{0,2}"
    r"(?:[ \t]{0,40}: ?(?:str|string) ?=|[ \t]{0,40}(?::=|=>|=|:(?!:))(?:\*\* )?"
    r"|>|(?<=[\"']),|\n[ \t]{1,40}value:| is:?(?= )| )"
    r"[ \t]{0,40})"
)
_VALUE = r"""[bru]?\\?"([^"\n]{1,4000}?)\\?"|[bru]?'([^'\n]{1,4000})'|["'`]?([^\s"'`]+)"""
_HARMLESS_SUFFIXES = frozenset("hash url uri name id file path type field env var sha digest algo prefix".split())
_KEY_KINDS = (
    *("api", "access", "secret", "private", "account", "auth", "signing", "encryption", "master"),
    *("license", "client", "app", "service", "subscription", "role", "admin", "deploy"),
)
_NOT_SECRET = frozenset(
    "none null nil true false undefined string str bytes required optional password secret token "
    "number boolean any int bool self this await new write read".split()
)


def clean(value: str) -> str:
    """Returns text with its private passages and its secrets masked."""
    value = _drop_keys(_drop_private(text.well_formed(value)))
    lower = value.lower()
    for cues, shape in _SHAPES:
        if any(map(lower.__contains__, cues)):
            value = re.sub(_EDGE + shape, MASK, value)
    for cues, context in _CONTEXTS:
        if any(map(lower.__contains__, cues)):
            value = re.sub(context, rf"\g<1>{MASK}", value)
    if any(map(lower.__contains__, _NAME_CUES)):
        value = _mask_assignments(value)
    return value


def source(value: str) -> str:
    """Masks only what is surely a secret in source code, and leaves every line where it was."""
    value = text.well_formed(value)
    if "</private>" in value:  # Only a closed passage counts, since code has other uses for the word.
        closed = r"(?s)<private>(?:(?!<private>).)*?</private>"
        value = re.sub(closed, lambda found: PRIVATE + "\n" * found[0].count("\n"), value)
    if "PRIVATE KEY" in value:
        value = re.sub(_KEY, lambda found: encoded(found[0]), value)
    lower = value.lower()
    for cues, shape in _SHAPES:
        if any(map(lower.__contains__, cues)):
            value = re.sub(_EDGE + shape, MASK, value)
    for cues, context in _CONTEXTS[:_IN_ADDRESSES]:
        if any(map(lower.__contains__, cues)):
            value = re.sub(context, rf"\g<1>{MASK}", value)
    return re.sub(_LITERAL, _mask_literal, value) if any(map(lower.__contains__, _NAME_CUES)) else value


def encoded(value: str) -> str:
    """Masks long runs of Base64, such as the lines of a key. A long name or path has too few digits to be one."""

    def mask(run: re.Match[str]) -> str:
        is_random = sum(map(str.isdigit, run[0])) > 1 and not (run[0].islower() or run[0].isupper())
        return MASK if is_random else run[0]

    return re.sub(r"[A-Za-z0-9/][A-Za-z0-9+/]{39,}=*", mask, value)


def _mask_literal(found: re.Match[str]) -> str:
    """Masks a string if it would be masked in a note, and is more than a word."""
    before = found.string[max(found.start() - 60, 0) : found.start()].rpartition("\n")[2]
    is_secret = _has_digit_and_letter(found[2], True) and clean(before + found[0])[:-1].endswith(MASK)
    return found[1] + MASK + found[0][-1] if is_secret else found[0]


def excerpt(value: str, limit: int = MAX_CAPTURE) -> str:
    """Cleans and shortens text of any size. Cleaning comes first, so the cut cannot expose half a secret."""
    return text.clip(clean(_drop_private(value)[: limit + 8000]), limit)


def ends(value: str, limit: int = MAX_CAPTURE) -> str:
    """Like `excerpt`, but keeps both ends of long text, because output often says most at its end."""
    value = _drop_keys(_drop_private(value))
    if len(value) <= 3 * limit:
        start = end = clean(value)
        if len(start) <= limit:
            return start
    else:
        start, end = clean(value[: limit + 4000]), clean(value[-limit - 4000 :])
        end = end[-limit:] if len(end) > limit else end.partition("\n")[2]  # Its first line has lost its context.
    return f"{start[: limit // 2 - 3]}\n…\n{end[-(limit // 2) :]}"


def line(value: str, limit: int = 200) -> str:
    """Cleans text and folds it into one short line."""
    return text.one_line(excerpt(value, limit * 20), limit)


def _drop_keys(value: str) -> str:
    if "PRIVATE KEY" not in value:
        return value
    # A mere mention of the header has no body after it.
    body = r"(?s:.{0,200}?)[A-Za-z0-9+/]{20}|\s{0,9}(?:\\n)?[A-Za-z0-9+/=]{1,80}(?:\s|\\n){1,9}-----"
    begin, end = r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----", r"-----END [A-Z0-9 ]{0,40}-----"
    return re.sub(rf"{begin}(?={body})(?s:.*?)(?:{end}|\Z)", MASK, value)


def _drop_private(value: str) -> str:
    """Masks `<private>` passages. They nest, and one that is never closed runs to the end."""
    if "<" not in value or "private" not in value.lower():
        return value
    kept, depth, position = [], 0, 0
    is_closed = "</Private>" in value
    for tag in re.finditer(r"(?i)< {0,3}(/?) {0,3}private(?:\s[^<>]{0,200})?>", value):
        if (
            not depth
            and tag[0] == "<Private>"
            and value[max(tag.start() - 1, 0) : tag.start()].isalnum()
            and not is_closed
        ):
            continue  # A type argument, as in `List<Private>`.
        if not depth:
            kept.append(value[position : tag.start()] + ("" if tag[1] else PRIVATE))
        depth = max(depth + (-1 if tag[1] else 1), 0)
        position = tag.end()
    return "".join(kept) + ("" if depth else value[position:])


def _mask_assignments(value: str) -> str:
    kept, position = [], 0
    for name in re.finditer(_ASSIGNMENT, value):
        before = value[max(name.start() - 40, 0) : name.start()]
        is_secret = (
            _test_for(before, name[1], name[2] or "", name[3].strip(" \t*")) if name.start() >= position else None
        )
        found = re.compile(_VALUE).match(value, name.end(), name.end() + 4100) if is_secret else None
        if not is_secret or not found or not found.lastindex:
            continue
        quoted, secret = found.lastindex < 3, found[found.lastindex]
        # In `NAME=value`, as in a shell or an .env file, the value is no code and runs to the next space.
        is_literal = quoted or (name[3] == "=" and name[1].isupper())
        secret = secret if quoted else secret.rstrip(".,;)") if is_literal else _trim(secret)
        if len(secret) < 3 or _is_reference(secret, is_literal, name[3]):
            continue
        ends_line = value[found.end() : found.end() + 1] in ("", "\n", "\r") and secret == found[0]
        if is_secret(secret, quoted or (ends_line and is_secret is _is_not_prose)):
            kept.append(value[position : found.start(found.lastindex)] + MASK)
            position = found.start(found.lastindex) + len(secret)
    return "".join(kept) + value[position:]


def _trim(bare: str) -> str:
    """Cuts an unquoted value off from a closing tag, the next parameter and punctuation."""
    return re.split(r"</|[&;,][\w-]{1,40}=|\\n", bare, maxsplit=1)[0].rstrip(".,;:)]}\\")


def _test_for(before: str, word: str, suffix: str, separator: str) -> Callable[[str, bool], bool] | None:
    """Picks how much a value must look like a secret, from its name and what joins the two."""
    word, start = word.lower(), len(before)
    while start and (before[start - 1].isalnum() or before[start - 1] in "_-"):
        start -= 1
    stem = before[start:].lower()
    is_password = word.startswith("pass") or word == "pwd"
    if word in ("pass", "pwd", "auth") and stem[-1:].isalpha() and not stem.endswith("db"):
        return None  # bypass, compass, oauth
    if before.endswith("--- ") or suffix[1:].lower() in _HARMLESS_SUFFIXES:
        return None  # `go test` reports `--- PASS: TestName`.
    if word == "key" and not (stem or before.lower()).rstrip("_- ").endswith(_KEY_KINDS):
        is_setting = before.endswith(("?", "&")) or (before[start:].isupper() and "PUBLIC" not in before)
        return _looks_random if is_setting else None
    if separator == ">" and not before[:start].endswith("<"):
        return None
    if word == "auth" or (not separator and not stem.startswith("--")):
        return _is_not_algorithm if word == "password" else _looks_random
    if suffix or separator in ("is", "is:") or separator.endswith(",") or (word in ("pass", "pwd") and not stem):
        return _is_not_algorithm if is_password or word == "secret" else _looks_random
    if not separator.endswith(":"):
        return _anything if is_password else _is_not_number
    if is_password:
        return _anything if stem else _is_not_prose
    return _is_not_word if stem or word == "secret" else _has_digit_and_letter


def _is_reference(value: str, is_literal: bool, separator: str) -> bool:
    """Says whether a value only names where the secret is, or is a placeholder or a type."""
    if value.lower() in _NOT_SECRET or not value.strip("*x.•…") or value.startswith((MASK[:-1], PRIVATE[:-1])):
        return True
    if re.match(r"\$[{(]|\$[A-Za-z_]+$|\$[A-Z_]\w*$|\{\{|\{\w*\}?$|<[\w -]+>?$|%\(|%\w+%$|=|[~.]{0,2}/[a-z]+/", value):
        return True
    if is_literal:
        return value.startswith(("os.", "process.env", "env(", "config("))
    if separator.startswith(" ") and value.replace("_", "").isalpha() and not (value.isalpha() and value.islower()):
        return True  # `token = authHeader` is code.
    code = r"[A-Za-z_][\w.]*[(\[]|[A-Za-z_]+(?:\.[A-Za-z_]+)+$|(?i:\w*(?:_token|_key|_password|_secret))$"
    return bool(re.match(code, value)) and not _looks_random(value.partition("(")[0], False)


def _anything(value: str, quoted: bool) -> bool:
    return True


def _is_not_number(value: str, quoted: bool) -> bool:
    return len(value) >= (6 if quoted else 8) or _has_digit_and_letter(value, quoted)


def _is_not_prose(value: str, quoted: bool) -> bool:
    return quoted or len(value) >= 11 or not value.isalpha()


def _is_not_word(value: str, quoted: bool) -> bool:
    return len(value) >= (6 if quoted else 20) or _has_digit_and_letter(value, quoted)


def _has_digit_and_letter(value: str, quoted: bool) -> bool:
    return len(value) >= 6 and any(map(str.isdigit, value)) and any(map(str.isalpha, value))


def _is_not_algorithm(value: str, quoted: bool) -> bool:
    names = ("argon2", "pbkdf2", "sha", "aes", "base64", "utf-8", "oauth", "scram")
    return _has_digit_and_letter(value, quoted) and not (value.lower().startswith(names) and len(value) < 15)


def _looks_random(value: str, quoted: bool) -> bool:
    digits = sum(map(str.isdigit, value))
    is_mixed = len(value) >= 30 and digits > 0 and not value.islower() and "_" not in value and "." not in value
    return len(value) >= 16 and " " not in value and (digits >= 3 or is_mixed) and not value.isdigit()
