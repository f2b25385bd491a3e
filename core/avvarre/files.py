"""Reading files as people save them, and writing them so that a crash loses nothing."""

import codecs
import contextlib
import errno
import io
import os
import stat
import time

from avvarre import errors, text
from avvarre.records import Record

MAX_BYTES = 1_000_000
_DRAFT = ".avvarre-"
_DRAFT_SECONDS = 60  # No write takes longer.
_tidied: set[str] = set()
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Document(Record):
    """A file's text with plain line feeds, and what it takes to save it the way it was."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    newline: str = "\n"

    def encode(self, content: str) -> bytes:
        """Encodes new text in this document's style, or as UTF-8 if that style cannot hold it."""
        content = content.replace("\n", self.newline)
        try:
            return self.mark + content.encode(self.encoding)
        except UnicodeEncodeError:
            return text.well_formed(content).encode()


def decode(data: bytes) -> Document:
    """Decodes UTF-8, UTF-16, UTF-32 or Windows-1252, with any kind of line end.

    Raises:
        ValueError: The bytes are not text.
    """
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", "utf-8"))
    body = data[len(mark) :]
    if not mark and b"\0" in body[:200]:
        even, odd = body[0:200:2].count(0), body[1:200:2].count(0)
        if max(even, odd) > len(body[:200]) // 4:
            encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        content = body.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise
        content, encoding = _decode_legacy(body)
    if "\0" in content:
        raise ValueError("binary data")
    if "\r" not in content:
        return Document(content, encoding, mark)
    newline = "\r\n" if "\r\n" in content else "\r"
    return Document(content.replace("\r\n", "\n").replace("\r", "\n"), encoding, mark, newline)


def _decode_legacy(body: bytes) -> tuple[str, str]:
    """Reads Windows-1252, including lines of it that were appended to a UTF-8 file."""
    lines, encoding = [], "cp1252"
    for line in body.splitlines(keepends=True):
        try:
            lines.append(line.decode())
            encoding = encoding if line.isascii() else "utf-8"
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252"))
    return "".join(lines), encoding


def inside(path: str, root: str) -> bool:
    """Says whether a path, with its links followed, lies in a real folder and outside its `.git`."""
    real, root = os.path.normcase(os.path.realpath(path)), os.path.normcase(root)
    if real != root and not real.startswith(root.rstrip(os.sep) + os.sep):
        return False
    return ".git" not in real[len(root) :].lower().split(os.sep)


def require_inside(path: str, root: str) -> None:
    """Refuses a path that a link leads out of `root`."""
    if not inside(path, root):
        raise errors.UnreadableError(
            f"{path} links outside the project, so it is not used. Replace the link with a real file."
        )


def read_bytes(path: str, *, within: str = "", limit: int = MAX_BYTES) -> bytes | None:
    """Returns a regular file's bytes, or None when there is no such file.

    Args:
        path: The file.
        within: A real folder that links may not lead out of.
        limit: The largest size accepted.
    """
    if within:
        require_inside(path, within)
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise errors.UnreadableError(f"{path} is not a regular file.")
        if status.st_size > limit:
            raise errors.UnreadableError(f"{path} is over the limit of {limit:,} bytes. Split or shorten it.")
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise errors.UnreadableError(f"{path} cannot be read: {error.strerror}.") from error


def read(path: str, *, within: str = "", limit: int = MAX_BYTES) -> Document | None:
    """Returns a text file, or None when there is no such file. See `read_bytes` for the arguments."""
    data = read_bytes(path, within=within, limit=limit)
    try:
        return None if data is None else decode(data)
    except ValueError:
        raise errors.UnreadableError(f"{path} is not text. Save it as UTF-8.") from None


def peek(path: str, *, within: str = "", limit: int = MAX_BYTES) -> str:
    """Returns the text of an optional file; one that is missing or unusable reads as empty."""
    try:
        document = read(path, within=within, limit=limit)
    except errors.UnreadableError:
        return ""
    return document.text if document else ""


def write(path: str, content: str | bytes, *, within: str = "", mode: int = 0, durable: bool = True) -> None:
    """Replaces a file in one step, keeping its permissions and any link that points to it.

    Args:
        path: The file. Missing folders are made.
        content: Text is saved as UTF-8.
        within: A real folder that links may not lead out of.
        mode: Permissions to set.
        durable: Whether to wait until the data is on the disk.
    """
    if within:
        require_inside(path, within)
    if os.path.islink(path):
        path = os.path.realpath(path)
    folder = os.path.dirname(os.path.abspath(path))
    os.makedirs(folder, exist_ok=True)
    if durable and folder not in _tidied:
        _tidy(folder)
    data = text.well_formed(content).encode() if isinstance(content, str) else content
    temporary = os.path.join(folder, f"{_DRAFT}{text.random_id()}.tmp")
    try:
        mode = mode or (stat.S_IMODE(os.stat(path).st_mode) if os.path.exists(path) else 0)
        if not _write_unnamed(temporary, data, mode, durable=durable):
            with open(temporary, "xb") as file:
                if mode:
                    os.chmod(temporary, mode)
                _fill(file, data, durable=durable)
        _replace(temporary, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError):
            error.filename = path
        raise


def _fill(file: io.BufferedWriter, data: bytes, *, durable: bool) -> None:
    file.write(data)
    file.flush()
    if durable:
        os.fsync(file.fileno())


def _write_unnamed(path: str, data: bytes, mode: int, *, durable: bool) -> bool:
    """Writes a file that gets its name only when it is whole, so a kill leaves nothing. Says whether the system can."""
    if not hasattr(os, "O_TMPFILE"):
        return False
    try:
        with open(os.open(os.path.dirname(path), os.O_TMPFILE | os.O_WRONLY, 0o666), "wb") as file:
            if mode:
                os.fchmod(file.fileno(), mode)
            _fill(file, data, durable=durable)
            # Python follows the link only when it is given a descriptor, which an absolute path then ignores.
            os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
    except OSError:
        return False
    return True


def _tidy(folder: str) -> None:
    """Removes the drafts that killed writers left in a folder."""
    _tidied.add(folder)
    with contextlib.suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(_DRAFT) and name.endswith(".tmp"):
                path = os.path.join(folder, name)
                if (found := status(path)) and found.st_mtime < time.time() - _DRAFT_SECONDS:
                    remove(path)


def _replace(source: str, target: str) -> None:
    # Windows refuses to replace a file while a reader or a virus scanner has it open.
    for _ in range(20 if os.name == "nt" else 0):
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(0.02)
    return os.replace(source, target)


def append_line(path: str, line: str) -> None:
    """Adds a line with one system call, so that lines from several processes do not mix."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    data = line.encode("utf-8", "replace") + b"\n"
    with open(path, "ab", buffering=0) as file:
        written = file.write(data)
        if written < len(data):
            file.truncate(file.tell() - written)  # Half a line would spoil the next one too.
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), path)


def remove(path: str) -> None:
    """Deletes a file if it is there."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        os.unlink(path)


def names(folder: str) -> list[str]:
    """Returns the sorted names in a folder, or none if it cannot be listed."""
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def find(folder: str, name: str) -> str:
    """Returns the path of a file in a folder, in whichever letter case it was saved."""
    exact = os.path.join(folder, name)
    if os.path.lexists(exact):
        return exact
    return os.path.join(folder, next((other for other in names(folder) if other.lower() == name.lower()), name))


def status(path: str) -> os.stat_result | None:
    """Returns a path's own status, not following a link, or None when it is not there."""
    try:
        return os.lstat(path)
    except (OSError, ValueError):
        return None


def has_conflict(content: str) -> bool:
    """Says whether text holds the markers of an unresolved merge."""
    return (content.startswith("<<<<<<< ") or "\n<<<<<<< " in content) and "\n>>>>>>> " in content


def both_sides(content: str) -> str:
    """Returns text without the markers of an unresolved merge, and without the older text that diff3 shows."""
    if not has_conflict(content):
        return content
    kept, side = [], ""
    for line in content.split("\n"):
        if line.startswith(("<<<<<<< ", "||||||| ", ">>>>>>> ")) or (line == "=======" and side in ("<", "|")):
            side, line = line[0], ""
        kept.append("" if side == "|" else line)
    return "\n".join(kept)


def stamp(status: os.stat_result) -> int:
    """Returns a number that changes whenever a file does, provided that it `is_settled`."""
    return status.st_ctime_ns + (status.st_mtime_ns >> 1) + status.st_size


def is_settled(status: os.stat_result) -> bool:
    """Says whether a file's last change is so long ago that a further one must get another time."""
    changed = status.st_ctime_ns if os.name != "nt" else status.st_mtime_ns
    tick = 20_000_000 if changed % 1_000_000_000 else 2_000_000_000  # Some file systems keep whole seconds.
    return abs(time.time_ns() - changed) > tick
