import pathlib
import random
import re

import pytest

from avvarre import project as projects
from avvarre.contracts import codes, snapshots
from avvarre.contracts.declared import Subject, Webhook
from avvarre.contracts.model import Place
from avvarre.contracts.promises import clauses, loading
from tests import promises
from tests.promises import FILE, MANUAL, load
from tests.support import FIXTURES, snapshot, write

ACTION = "actions:\n  A.b:\n    intent: Does it.\n"


def test_the_manuals_example_is_read_whole():
    found = load(MANUAL)
    assert found.diagnostics == ()
    place, cancel = found.of_kind("action")
    assert (place.route, place.policy, place.transaction) == (("POST", "/orders"), "Customer", True)
    assert list(place.input.fields) == ["productId", "quantity", "note"]
    assert place.output.fields["total"].kind == "integer"
    assert cancel.subject == Subject("Order", (("id", "==", ("path", "input", ("id",))),))
    assert cancel.effects == (("read", "Order"), ("write", "Order"), ("outside", "stripe"))
    assert found.find("event", "OrderPlaced").output.fields["note"].optional
    assert found.find("workflow", "SendReceipt").on == "OrderPlaced"
    hook = Webhook(("POST", "/webhooks/stripe"), "stripe", secret_env="STRIPE_WEBHOOK_SECRET")
    assert found.find("integration", "Stripe").webhook == hook
    lines = MANUAL.split("\n")
    for contract in found.contracts:
        assert lines[contract.place.line - 1].strip().startswith(contract.id)
        for clause in contract.clauses:
            assert lines[clause.place.line - 1].strip().startswith(clause.name)


def test_the_contracts_of_format_1_open(tmp_path):
    write(tmp_path, snapshot(FIXTURES / "store-format-1" / "repository"))
    write(tmp_path, {".avvarre/ignore": "*.yaml\n", ".avvarre/contracts/acknowledged/a.yaml": "id: a\n"})
    found = loading.load(snapshots.current(projects.find(str(tmp_path))))
    assert (len(found.contracts), found.diagnostics) == (9, ())
    assert [clauses.render(clause.expr) for clause in found.find("action", "Orders.place").clauses] == [
        "input.quantity >= 1 and input.quantity <= 100",
        "db.exists(Product, id == input.productId)",
        'guard("the fraud service does not object")',
        "result.userId == actor.id",
        "emitted(OrderPlaced, 1)",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_means_the_same_however_it_is_saved(encoding):
    source = MANUAL.replace("customer", "café")
    assert load({FILE: source.replace("\n", "\r\n").encode(encoding)}) == load(source)


def test_any_clause_is_read_back_as_it_was_written():
    rng = random.Random(1)
    odd = ['"', "'", "\\", "\n", "é😀", "a b", ")", "", "\x00", "and", "1"]
    made = [promises.clause(rng, 3) for _ in range(1000)]
    for word in odd:
        path = ("path", "input", (word,))
        made += [("guard", word), ("emitted", word, 0, None), ("compare", "in", ("literal", word), path)]
        made += [("db", "none", word, ((word, "<", ("sum", path, word)),))]
    made += [("compare", "<", promises.A, ("literal", number)) for number in (-1.5, 1e300, 1e-9, 10**30)]
    for expr in made:
        assert repr(clauses.parse(clauses.render(expr))) == repr(expr)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("input.a === 'x' && !(input.b!==2) || input.ok", 'input.a == "x" and not (input.b != 2) or input.ok == true'),
        ("input.a NOT IN [“x”, 1_000,]", 'not (input.a in ["x", 1000])'),
        ("guard(it's (really) fine)", 'guard("it\'s (really) fine")'),
        ("db.none(Order, a is null and b.c is not null)", "db.none(Order, a == null, b.c != null)"),
    ],
)
def test_other_spellings(written, meant):
    assert clauses.render(clauses.parse(written)) == meant


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("source", "code", "line", "words"),
    [
        ("action:\n  A.b: {}\n", "A1000", 1, "Did you mean `actions`"),
        (ACTION + "    requries: {}\n", "A1000", 4, "Did you mean `requires`"),
        (ACTION + "    Intent: Again.\n", "A1000", 4, "twice"),
        (ACTION + "  A.b: {}\n", "A1001", 4, "twice"),
        (ACTION + "---\n" + ACTION, "A1001", 6, "too"),
        (ACTION + "<<<<<<< HEAD\n=======\n>>>>>>> main\n", "A1000", 4, "conflict"),
        (ACTION + "\tpublic: true\n", "A1000", 4, "spaces"),
        (ACTION + "    route: PSOT /a\n", "A1000", 4, "`POST`"),
        (ACTION + "    route: /a\n", "A1000", 4, "a method and a path"),
        (ACTION + "    public: maybe\n", "A1000", 4, "true or false"),
        (ACTION + "    public: yes\n    policy: P\n", "A1000", 4, "Keep one"),
        (ACTION + "    effects: [wrte Order]\n", "A1000", 4, "`write`"),
        (ACTION + "    input: PlaceOrdr\n", "A1003", 4, "`PlaceOrder`"),
        (ACTION + "    subject: Order\n", "A1000", 4, "where"),
        (ACTION + "    requires:\n      x: input.a = 1\n", "A1000", 5, "`==`"),
        (ACTION + "    requires:\n      x: inptu.a == 1\n", "A3010", 5, "`input`"),
        (ACTION + "    requires:\n      x: db.exist(Order)\n", "A1000", 5, "`db.exists`"),
        (ACTION + "    requires:\n      x: !input.a == 1\n", "A1000", 5, "write `not`"),
        (ACTION + '    requires:\n      x: input.a == "a #1"\n', "A1000", 5, "not closed"),
        (ACTION + "    requires:\n      x:\n", "A1000", 5, "Expected a value"),
        (ACTION + "    requires:\n      x: input.a < 1e999\n", "A1000", 5, "too large"),
        pytest.param(ACTION + "    requires: " + "(" * 900, "A1000", 4, "nested", id="deep clause"),
        pytest.param(ACTION + "    requires: " + "not " * 2000, "A1000", 4, "long", id="long clause"),
        ("policies:\n  P: {intent: Nobody.}\n", "A1000", 2, "needs `allow`"),
        ("- actions\n", "A1000", 1, "`name: value`"),
        pytest.param("a: " + "[" * 9000, "A1000", 1, " nest", id="deep file"),
        pytest.param(BOMB, "A1000", 14, "expands", id="bomb"),
        ("a: &a [*a]\n", "A1000", 1, "alias"),
        (b"\x00\x01\x02\xff" * 9, "A1000", 1, "No contract in this file"),
    ],
)
def test_a_mistake_is_named_where_it_is(source, code, line, words):
    (found,) = load(source).diagnostics
    assert (found.code, Place(found.place.file, found.place.line)) == (code, Place(FILE, line))
    assert words in found.message


def test_two_schemas_of_one_name_have_to_be_told_apart():
    other = {"src/other.ts": promises.SCHEMAS.replace("note", "memo")}
    (found,) = load({**other, FILE: ACTION + "    input: PlaceOrder\n"}).diagnostics
    assert "`src/other.ts::PlaceOrder`" in found.message
    (action,) = load({**other, FILE: ACTION + "    input: src/other.ts::PlaceOrder\n    route: PUT /a/:id"}).contracts
    assert list(action.input.fields) == ["id", "productId", "quantity", "memo"]


def test_damage_never_raises():
    rng = random.Random(2)
    base, faulty = promises.snapshot_of({}), 0
    for _ in range(200):
        at = rng.randrange(len(MANUAL))
        damaged = MANUAL[:at] + rng.choice([*"[]{}():,\"'*&!-?\n\t\\", "\n- ", "? [", ""]) + MANUAL[at + 2 :]
        found = loading.load(base.with_files({FILE: damaged.encode()}))
        assert all(1 <= each.place.line <= damaged.count("\n") + 1 for each in found.diagnostics)
        faulty += bool(found.diagnostics)
    assert faulty > 100


def test_the_manual_lists_every_code():
    manual = (pathlib.Path(__file__).parents[1] / "docs" / "contracts.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (A\d{4}) \| (\w+) \|", manual)
    assert dict(rows) == {code: severity for code, (severity, _) in codes.CODES.items()}
