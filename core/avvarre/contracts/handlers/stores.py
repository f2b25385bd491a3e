"""Recognises calls of data layers: Prisma, raw SQL, Drizzle, Knex, Kysely, Mongoose, MongoDB, Sequelize, Supabase."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from avvarre.contracts import model
from avvarre.contracts.handlers import values
from avvarre.contracts.handlers.values import Frame, Values
from avvarre.contracts.scripts import Code, External, Member, Value, key_of
from avvarre.contracts.shapes import prisma

# A kind of effect, its target and its operation.
Action = tuple[str, str, str]
BEGINS, ENDS = "begin", "end"
RAW = frozenset("$queryRaw $queryRawUnsafe $executeRaw $executeRawUnsafe".split())
_TAKES_SQL = RAW | set("query execute prepare raw unsafe sql run get all exec".split())
_PRISMA_READS = "findUnique findUniqueOrThrow findFirst findFirstOrThrow findMany count aggregate groupBy findRaw"
_PRISMA_WRITES = "create createMany createManyAndReturn update updateMany updateManyAndReturn upsert delete deleteMany"
_PRISMA = dict.fromkeys(_PRISMA_READS.split(), model.READS) | dict.fromkeys(_PRISMA_WRITES.split(), model.WRITES)
_NESTED = frozenset((*_PRISMA_WRITES.split(), "connectOrCreate"))
_MODEL_READS = "find findOne findById findAll findByPk findAndCountAll exists count countDocuments distinct aggregate"
_MODEL_WRITES = """create save insertOne insertMany bulkCreate bulkWrite update updateOne updateMany upsert replaceOne
    findOneAndUpdate findByIdAndUpdate findOneAndDelete findByIdAndDelete findByIdAndRemove findOrCreate deleteOne
    deleteMany destroy increment decrement"""
_MODEL = dict.fromkeys(_MODEL_READS.split(), model.READS) | dict.fromkeys(_MODEL_WRITES.split(), model.WRITES)
_MAPPERS = ("mongoose", "mongodb", "sequelize")
_BUILDER_WRITES = frozenset(
    "insert update delete del upsert increment decrement truncate insertInto updateTable deleteFrom".split()
)
_BUILDERS = ("drizzle-orm", "knex", "kysely", "@supabase/")
_CLIENT = re.compile(r"(?i)prisma|^_?(db|tx|trx|txn|database|knex|transaction)$|^supabase|^getDb$|(?-i:[a-z]Tr?x$)")
_STATEMENT = re.compile(
    r"(?is)\W*(select\b.*\bfrom|with\b.*\bas|insert\b.*\binto|update\b.*\bset|delete\s+from|truncate)\b"
)
_TABLE = r"""\s+(?:["`]?\w+["`]?\.)?["`\\]*(\w+|\$)"""
_SQL_WRITE = re.compile(
    rf"(?i)(?<!\bdo )(?<!\bfor )(?<!\bkey )\b(insert|update|delete|truncate)"
    rf"(?:\s+(?:or \w+|ignore|into|from|table))*{_TABLE}"
)
_SQL_READ = re.compile(rf"(?i)\b(?:from|join){_TABLE}")


def chain(call: Code) -> list[Code]:
    """Returns the calls of `a.b().c()`, first to last."""
    calls: list[Code] = []
    part: Code | None = call
    while part:
        calls += [part] * (part.type in values.CALLS)
        part = part.field("object") or part.field("function")
        part = part and part.bare()
    return calls[::-1]


def continuation(call: Code) -> str:
    """Returns the member that is taken of a call's result on the spot, if any is."""
    return key_of(values.parent(call).field("property"))


class Stores:
    """Says what calls do to a database."""

    def __init__(self, followed: Values, entities: Sequence[model.Entity]) -> None:
        self._values = followed
        self.entities = {each.name.lower(): each for each in entities}
        self._tables = {
            table.lower(): each.name
            for each in entities
            for table in (each.storage.get("", "").partition(prisma.SEPARATOR)[0], each.name)
        }

    def actions(self, call: Code, called: Value | None, frame: Frame) -> list[Action]:
        """Returns what a call reads and writes, or that it begins or ends a transaction."""
        names = values.written(values.callee(call))
        package = called.package if isinstance(called, External) else ""
        name = values.method(call)
        if name in ("startTransaction", "beginTransaction") or (name == "transaction" and not call.arguments):
            return [(BEGINS, "", name)]
        if name in ("commitTransaction", "abortTransaction", "commit", "rollback"):
            return [(ENDS, "", name)]
        if name in _TAKES_SQL and (found := self._raw(call, frame)):
            return found
        is_client = any(map(_CLIENT.search, names[:-1] or names))
        if package.startswith(_MAPPERS) and isinstance(called, External):
            return self._mapped(call, called, names)
        if name in _PRISMA and (is_client or not package or "prisma" in package):
            resolved = self._values.scripts.resolve(values.callee(call))
            path = next(
                (
                    v.members
                    for v in (called if package else None, resolved)
                    if isinstance(v, External | Member) and v.members[1:]
                ),
                names,
            )
            if found := self._prisma(call, path, frame, is_client=is_client or "prisma" in package):
                return found
        is_builder = package.startswith(_BUILDERS) or (is_client and not package)
        return self._built(call, names) if is_builder else []

    def _prisma(self, call: Code, path: Sequence[str], frame: Frame, *, is_client: bool) -> list[Action]:
        if len(path) < 2:
            return []
        name, operation = path[-2:]
        entity = self.entities.get(name.lower())
        if entity is None:
            is_member = (values.callee(call).field("object") or call).type not in values.CALLS
            is_model = is_client and is_member and name.isidentifier() and not _CLIENT.search(name)
            target = name if "query" in path else name[:1].upper() + name[1:]
            is_prismas = operation.startswith("find") or operation.endswith("Many")
            return [(_PRISMA[operation], target if is_model else "?", operation)] if is_model or is_prismas else []
        found = [(_PRISMA.get(operation, model.UNKNOWN), entity.name, operation)]
        for argument in call.arguments[:1] if entity.relations else ():
            found += self._nested(entity, self._values.fields(argument, frame), frame, 0)
        return found

    def _nested(self, entity: model.Entity, options: dict[str, Code], frame: Frame, depth: int) -> Iterator[Action]:
        """Yields what a query's options do to related models."""
        for option in ("data", "create", "update", "include", "select") if depth < 4 else ():
            for field, value in self._values.fields(options.get(option), frame).items():
                related = self.entities.get(entity.relations.get(field, ("",))[0].lower())
                if related is None:
                    continue
                inner = self._values.fields(value, frame)
                if option in ("include", "select"):
                    yield model.READS, related.name, "include"
                    yield from self._nested(related, inner, frame, depth + 1)
                    continue
                for operation in inner:
                    if operation in _NESTED:
                        yield model.WRITES, related.name, f"{field}.{operation}"
                        deeper = {"data": inner[operation]} | self._values.fields(inner[operation], frame)
                        yield from self._nested(related, deeper, frame, depth + 1)

    def sql(self, call: Code, frame: Frame | None) -> str:
        """Returns the text of the statement that a call is given, as far as it is written out."""
        given = call.field("arguments")
        first = given if given and given.type == "template_string" else next(iter(call.arguments), None)
        origins = self._values.origins(first, frame) if first else []
        if not origins or origins[0].members:
            return ""
        code = origins[0].code
        if code.type == "object":
            code = next((value for key, value in values.entries(code).items() if key in ("text", "sql", "query")), code)
        elif code.type == "call_expression" and values.method(code) in ("sql", "raw"):
            code = code.field("arguments") or code
        text = self._values.scripts.string(code) or code.text
        return re.sub(r"--.*|\s+", " ", text[:4000])

    def _raw(self, call: Code, frame: Frame) -> list[Action]:
        text, name = self.sql(call, frame), values.method(call)
        if word := re.fullmatch(
            r"(?i)\W*(begin|start transaction|commit|rollback)( transaction| isolation .*)?\W*", text
        ):
            return [(ENDS if word[1].lower() in ("commit", "rollback") else BEGINS, "", word[1].lower())]
        if name == "sql" and values.parent(call).type not in ("await_expression", "return_statement"):
            return []  # It is a fragment for another call.
        if not _STATEMENT.match(text):
            is_constant = re.match(r"(?i)\W*(select|set|show|pragma)\b", text)
            return [(model.UNKNOWN, name, name)] if name in RAW and not is_constant else []
        writes = [(model.WRITES, table, verb.lower()) for verb, table in _SQL_WRITE.findall(text)]
        found = writes or [(model.READS, table, "select") for table in _SQL_READ.findall(text)]
        return [(kind, self._tables.get(table.lower(), table.strip("$") or "?"), verb) for kind, table, verb in found]

    def _mapped(self, call: Code, called: External, names: list[str]) -> list[Action]:
        """Reads a call of a model, a document or a collection."""
        name, before = values.method(call), called.members[:-1]
        is_document = values.AWAITED in before or any(each in _MODEL for each in before)
        if name not in _MODEL or call.type == "new_expression":
            return []
        if is_document and name not in (
            "save",
            "deleteOne",
            "updateOne",
            "update",
            "destroy",
            "increment",
            "decrement",
        ):
            return []
        target, is_new = names[0], False
        owner = values.callee(call).field("object")
        for origin in self._values.origins(owner, None)[:1] if owner else ():
            is_new = origin.code.type == "new_expression"
            collections = [
                c.arguments[0] for c in chain(origin.code) if values.method(c) == "collection" and c.arguments
            ]
            path = [*values.written(origin.code), *origin.members]
            target = key_of(collections[0]) if collections else next((n for n in path if n[:1].isupper()), target)
        if target == "mongoose" or (target in ("model", "models") and isinstance(owner, Code)):
            target = names[0]
        return [(_MODEL[name], target, "create" if is_new and name == "save" else name)]

    def _built(self, call: Code, names: list[str]) -> list[Action]:
        """Reads the last call of a query that is built by chaining."""
        if continuation(call) not in ("", "then", "catch", "finally") or names[-1:] in (["then"], ["catch"]):
            return []
        calls = chain(call)
        if {"storage", "auth"} & set(names) or any(map(values.is_awaited, calls[:-1])):
            return []
        tabled = ("from", "into", "table", "selectFrom", "insertInto", "updateTable", "deleteFrom")
        naming = [each for each in calls if values.method(each) in tabled]
        naming += [each for each in calls if _CLIENT.search(values.method(each))]
        naming += [each for each in calls[:-1] or calls if values.method(each) in ("insert", "update", "delete")]
        table = next((each.arguments[0] for each in naming if each.arguments), None)
        if table is None or table.type not in ("string", "identifier", "member_expression") or len(calls) < 2:
            return []
        target = key_of(table.field("property") or table).split(" ")[0]
        verb = next((name for name in map(values.method, calls) if name in _BUILDER_WRITES), "")
        return [(model.WRITES if verb else model.READS, self._tables.get(target.lower(), target), verb or "select")]
