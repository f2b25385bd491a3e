"""The service's database: opening it, its schema's version, its clock, and its transactions."""

import contextlib
import os
import secrets
from collections.abc import Iterator

import sqlalchemy as sa

from avvarre import errors, extras, redact, userdirs
from avvarre.records import Json
from avvarre.team import schema
from avvarre.team.schema import META, REPOS

_DRIVERS = {"postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_DRIVERS |= dict.fromkeys(("mysql", "mariadb"), "mysql+pymysql")
_MYSQL_CLOCK = "SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) / 1000"
_CLOCKS = {
    "sqlite": "SELECT (julianday('now') - 2440587.5) * 86400000",
    "postgresql": "SELECT extract(epoch FROM clock_timestamp()) * 1000",
    "mysql": _MYSQL_CLOCK,
    "mariadb": _MYSQL_CLOCK,
}
_WAIT = 30


class UnavailableError(errors.UserError):
    """The database did not do what was asked."""


def _address(given: str) -> sa.URL:
    if "://" not in given:
        path = os.path.expanduser(given) or os.path.join(userdirs.data(), "team", "team.db")
        return sa.URL.create("sqlite", database=os.path.abspath(path))
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        raise errors.UserError("The database should be a path, or a URL like postgresql://user@host/name.") from None
    url = url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))
    if url.get_backend_name() not in _CLOCKS:
        raise errors.UserError(f"{url.get_backend_name()} is not supported. Use sqlite, postgresql, mysql or mariadb.")
    if url.database in (None, "", ":memory:") and url.get_backend_name() != "postgresql":
        raise errors.UserError("The URL names no database. Put its name, or for SQLite its file, after the last slash.")
    return url


class Database:
    """A pool of connections, to be closed by a `with` block. Nothing is opened until it is needed."""

    def __init__(self, address: str = "") -> None:
        url = _address(address)
        kind = url.get_backend_name()
        self._file = os.path.abspath(url.database or "") if kind == "sqlite" else ""
        self._password = str(url.password or "")
        self.name = self._file or url.set(query={}).render_as_string(hide_password=True)
        options: Json = {"connect_args": {"timeout": _WAIT}}
        if not self._file:
            options = {"isolation_level": "READ COMMITTED", "pool_pre_ping": True}
            options["connect_args"] = {} if "connect_timeout" in url.query else {"connect_timeout": 10}
        try:
            self._engine = sa.create_engine(url, hide_parameters=True, **options)
        except (ImportError, sa.exc.NoSuchModuleError):
            raise extras.missing("postgres" if kind == "postgresql" else "mysql") from None

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.dispose()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """Commits when the block ends without an error."""
        try:
            with self._engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            said = str(getattr(error, "orig", error))
            said = redact.line(said.replace(self._password, redact.MASK) if self._password else said, 300)
            raise UnavailableError(f"The database {self.name} cannot be used: {said}") from error

    @contextlib.contextmanager
    def changing(self, repo: str, steps: int = 1) -> Iterator[tuple[sa.Connection, int]]:
        """Opens a transaction that is the repository's only writer, with the first of `steps` new revisions.

        Writers take turns on the repository's row, so revisions become visible in their order.
        """
        this = REPOS.c.repo == schema.key(repo)
        with contextlib.suppress(sa.exc.IntegrityError), self.transaction() as connection:
            if connection.scalar(sa.select(REPOS.c.revision).where(this)) is None:
                connection.execute(REPOS.insert().values(repo=schema.key(repo), name=repo, revision=0))
        with self.transaction() as connection:
            connection.execute(REPOS.update().where(this).values(revision=REPOS.c.revision + steps))
            yield connection, connection.execute(sa.select(REPOS.c.revision).where(this)).scalar_one() - steps + 1

    def check(self) -> Json:
        """Says whether the schema is the one that this version needs, and changes nothing."""
        version, instance, lacking = 0, "", []
        if not self._file or os.path.exists(self._file):
            with self.transaction() as connection:
                lacking = _lacking(sa.inspect(connection))
                if META.name not in lacking:
                    version, instance = connection.execute(sa.select(META.c.version, META.c.instance)).first() or (
                        0,
                        "",
                    )
        problem = ""
        if version > schema.VERSION:
            problem = f"has schema {version}, and this avvarre knows {schema.VERSION}. Upgrade avvarre."
        elif version < schema.VERSION:
            problem = f"has {f'schema {version}' if version else 'no schema yet'}. Run `avvarre serve --migrate`."
        elif lacking:
            problem = f"lacks {', '.join(lacking)}. Restore it from a backup."
        result = {"database": self.name, "version": version, "wanted": schema.VERSION, "instance": instance}
        return {**result, "ok": not problem, "problem": problem and f"The database {self.name} {problem}"}

    def migrate(self) -> Json:
        """Brings the schema up to date. The version is written last, so an interrupted run can be repeated."""
        before = self.check()["version"]
        if not before:
            if self._file:
                userdirs.make_private(os.path.dirname(self._file))
                if not os.path.exists(self._file):
                    os.close(os.open(self._file, os.O_CREAT | os.O_WRONLY, 0o600))
            with self.transaction() as connection:
                if self._file:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                schema.METADATA.create_all(connection)
                connection.execute(META.insert().values(instance=secrets.token_hex(8), version=schema.VERSION))
        return {**self._usable(), "before": before}

    def require(self) -> str:
        """Refuses another schema than this version's, and returns the instance. Only a new SQLite file is set up."""
        return str((self.migrate() if self._file and not os.path.exists(self._file) else self._usable())["instance"])

    def _usable(self) -> Json:
        state = self.check()
        if not state["ok"]:
            raise errors.UserError(state["problem"])
        return state


def _lacking(found: sa.Inspector) -> list[str]:
    lacking = []
    for name, table in schema.METADATA.tables.items():
        if found.has_table(name):
            columns = {column["name"] for column in found.get_columns(name)}
            lacking += [f"{name}.{column.name}" for column in table.columns if column.name not in columns]
        else:
            lacking.append(name)
    return lacking


def now(connection: sa.Connection) -> int:
    """Returns the database's time in milliseconds, on which all servers that share it agree."""
    return int(connection.execute(sa.text(_CLOCKS[connection.dialect.name])).scalar_one())
