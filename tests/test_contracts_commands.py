"""Contracts as users meet them: commands, impact, the gate, the hooks and MCP."""

import json
import sys

import pytest

from avvarre import database
from avvarre import project as projects
from avvarre.contracts import analysis, explaining
from avvarre.graph import store
from avvarre.memory import sessions
from tests.support import FIXTURES, snapshot
from tests.teams import until
from tests.test_mcp import body, talk

ORDERS = ".avvarre/contracts/orders.yaml"


@pytest.fixture
def shop(user, tmp_path):
    return user.repo(tmp_path / "shöp", snapshot(FIXTURES / "contracts" / "shop"))


def replace(repo, name, old, new):
    source = (repo / name).read_text()
    assert old in source
    repo.write({name: source.replace(old, new, 1)})


def endpoints(result):
    return [f"{each['method']} {each['path']}" for each in result["endpoints"]]


def test_routes_and_check(shop):
    rows = {(row["method"], row["path"]): row for row in shop.json("contracts", "routes")["routes"]}
    assert (rows["POST", "/api/orders"]["auth"], rows["GET", "/health"]["auth"]) == ("protected", "none")
    assert shop.json("contracts", "check", "--strict")["diagnostics"] == []
    replace(shop, "src/routes/orders.ts", "post('/', requireUser,", "post('/',")
    first = shop.json("contracts", "check", code=1)["diagnostics"][0]
    assert (first["code"], first["severity"], first["file"]) == ("A2103", "error", "src/routes/orders.ts")


def test_explain_leads_from_each_clause_to_its_line(shop):
    chain = explaining.explain(analysis.current(projects.find(str(shop))), "post /api/orders/{order}/cancel")["chain"]
    kept = {}
    for step in (each for each in chain if "kept_at" in each):
        file, _, line = step["kept_at"].partition(":")
        kept[step["text"].partition(":")[0]] = (shop / file).read_text().split("\n")[int(line) - 1]
    assert [step["step"] for step in chain[:5]] == ["route", "middleware", "policy", "allow", "action"]
    assert "userId" in kept["allow"]
    assert "!== 'pending'" in kept["stillPending"]
    assert "emit('OrderCancelled'" in kept["announced"]
    assert "Did you mean Orders.cancel" in shop.cli("contracts", "explain", "Order.cancle", code=2).stderr


def test_suggestions_apply_with_git_and_hold(shop):
    shop.git("rm", "-rq", ".avvarre/contracts")
    replace(shop, "src/routes/orders.ts", "orders.post('/', ", "// Buy it: \"now\" #1 [or later]\norders.post('/', ")
    drafted = shop.cli("contracts", "suggest").stdout
    assert "public:" not in drafted
    assert "+    webhook:\n+      route: POST /webhooks/stripe\n+      scheme: stripe\n" in drafted
    assert drafted.count("+policies:") == 1
    assert not (shop / ".avvarre/contracts").exists()
    shop.git("apply", input=drafted.encode())
    assert shop.json("contracts", "check")["counts"]["error"] == 0
    assert shop.json("contracts", "inspect", "POST /api/orders")["intent"] == 'Buy it: "now" #1 [or later]'
    assert shop.json("contracts", "suggest")["routes"] == 0


def test_impact_names_endpoints_api_breaks_and_migrations(shop):
    assert endpoints(shop.json("impact", "cancelOrder")) == ["POST /api/orders/:id/cancel"]
    assert endpoints(shop.json("impact", "Payment")) == ["POST /api/orders/:id/pay", "POST /webhooks/stripe"]
    replace(shop, "src/routes/orders.ts", "return c.json(order);", "return c.json({ order });")
    result = shop.json("impact", "--diff")
    assert (endpoints(result), result["breaks_api"], result["needs_migration"]) == (
        ["GET /api/orders/:id"],
        False,
        False,
    )
    replace(shop, "src/schemas.ts", "productId: z.string(),", "productId: z.string(), coupon: z.string(),")
    replace(shop, "prisma/schema.prisma", "settled ", "fee Int\n  settled ")
    told = shop.cli("impact", "--diff").stdout
    assert "Breaks the API:\n  POST /api/orders: body.coupon" in told
    assert "Needs a migration:\n  Payment.fee" in told
    edges = [json.loads(line) for line in shop.cli("graph", "export").stdout.splitlines()]
    pairs = {(edge["source"], edge["target"]) for edge in edges}
    assert ("src/routes/orders.ts::POST /api/orders", "src/services/orders.ts::placeOrder") in pairs
    assert ("src/services/orders.ts::placeOrder", "prisma/schema.prisma::Order") in pairs


def test_a_weakened_contract_fails_the_gate_until_that_very_change_is_acknowledged(shop):
    shop.git("switch", "-qc", "bulk")
    replace(shop, ORDERS, "quantity <= 10", "quantity <= 50")
    assert shop.json("pr")["passed"]
    shop.git("add", "-A")
    assert [each["verdict"] for each in shop.json("pr", code=1)["contracts"]] == ["weaker"]
    shop.commit()
    assert shop.json("contracts", "diff")["changes"] == []
    assert "contracts acknowledge" in shop.cli("pr", "--base", "main", code=1).stdout
    shop.cli("contracts", "acknowledge", "Orders.place", "--reason", "Wholesale", "--base", "main")
    shop.commit()
    assert shop.json("pr", "--base", "main")["contracts"][0]["acknowledged"]
    replace(shop, ORDERS, "quantity <= 50", "quantity <= 60")
    shop.cli("contracts", "diff", "main", code=1)
    replace(shop, ORDERS, "quantity <= 60", "quantity <= 10")
    shop.commit()
    replace(shop, ORDERS, "quantity <= 10", "quantity <= 50")
    (again,) = shop.json("contracts", "diff", code=1)["changes"]
    shop.cli("contracts", "acknowledge", again["id"], "--reason", "Wholesale is back")
    shop.cli("contracts", "diff")
    (shop / ORDERS).unlink()
    shop.cli("pr", "--worktree", code=1)


def test_the_hook_refuses_a_weakening_once_but_leaves_drafts_alone(shop):
    agent = shop.agent()
    assert agent.edit(ORDERS, "quantity <= 10", "quantity <= 5") == ""
    assert agent.edit(ORDERS, "quantity <= 5", "quantity <= 8") == ""
    assert "input.quantity <= 8" in agent.edit(ORDERS, "quantity <= 8", "quantity <= 99")
    assert agent.refused
    assert agent.edit(ORDERS, "quantity <= 8", "quantity <= 99") == ""
    assert shop.hook_errors() == []


def test_the_hook_reports_only_what_an_edit_introduces(shop):
    replace(shop, "src/routes/orders.ts", "post('/', requireUser,", "post('/',")
    agent, lookup = shop.agent(), "const order = await prisma.order.findUnique({ where: { id } });"
    assert "A2103" not in agent.edit("src/services/orders.ts", "No such order", "No order")
    told = agent.edit("src/services/orders.ts", lookup, lookup.replace("findUnique", "update"))
    assert "A4004" in told
    assert "A2103" not in told
    assert "A4004" not in agent.edit("src/services/orders.ts", "No order", "No such order")
    assert shop.hook_errors() == []


def told_later(agent):
    """Calls tools until the detached check has been collected, and returns all that was said."""
    project, said = projects.find(str(agent.repo)), []

    def is_collected():
        said.append(agent.shell("true"))
        return not sessions.active_since(project, 0)[0]["unchecked"]

    until(is_collected)
    return "".join(said)


def test_a_fault_from_an_edit_that_looks_harmless_is_reported_later_and_once(shop):
    name, lookup = "src/services/orders.ts", "const order = await prisma.order.findUnique({ where: { id } });"
    replace(shop, "src/routes/orders.ts", "post('/', requireUser,", "post('/',")
    shop.write({name: (shop / name).read_text() + "const bump = (id) => prisma.order.update({ where: { id } });\n"})
    replace(shop, name, lookup, f"/* here */ {lookup}")
    agent = shop.agent()
    assert "A4004" not in agent.edit(name, "/* here */", "await bump(id);")
    told = told_later(agent)
    assert "A4004" in told
    assert "A2103" not in told
    agent.edit(name, "No such order", "No order")
    assert told_later(agent) == ""
    assert shop.hook_errors() == []


def test_a_fault_that_is_mended_before_it_is_collected_is_not_reported(shop):
    name, lookup = "src/services/orders.ts", "const order = await prisma.order.findUnique({ where: { id } });"
    original, agent, project = (shop / name).read_text(), shop.agent(), projects.find(str(shop))
    shop.write({name: original + "const bump = (id) => prisma.order.update({ where: { id } });\n"})
    replace(shop, name, lookup, f"/* here */ {lookup}")
    agent.edit(name, "/* here */", "await bump(id);")
    until(lambda: "A4004" in store.use(project, lambda graph: database.get(graph.connection, "backend_faults")))
    shop.write({name: original})
    assert told_later(agent) == ""


def test_a_project_with_no_backend_never_loads_any_of_it(repo):
    payload = {"session_id": "s", "cwd": str(repo), "tool_name": "Write", "tool_input": {"file_path": "a.py"}}
    for hook in ("pre-tool", "post-tool"):
        command = [sys.executable, "-X", "importtime", "-m", "avvarre", "hook", hook, "claude"]
        loaded = repo.user.run(command, repo.root, input=json.dumps(payload).encode()).stderr
        assert "avvarre.lifecycle.contracts" in loaded
        assert "avvarre.contracts" not in loaded
    assert "endpoints" not in repo.json("impact", "a.py")
    assert repo.json("contracts", "check")["passed"]


def test_every_tool_stays_under_2000_tokens_on_a_large_backend(shop):
    route = "app.post('/area{0}/{1}', async (c) => c.json(await findOrder('x') && prisma.user.delete({{}})));\n"
    routes = "".join(route.format(n, "long-name-" * 5) for n in range(300))
    imports = "import { findOrder } from './services/orders.js';\nimport { prisma } from './db.js';\n"
    shop.write({"src/more.ts": f"import {{ Hono }} from 'hono';\n{imports}export const app = new Hono();\n{routes}"})
    replace(shop, "src/app.ts", "import ", "import { app as more } from './more.js';\nimport ")
    replace(shop, "src/app.ts", "app.get(", "app.route('/more', more);\napp.get(")
    shop.write({".avvarre/config.yaml": "toolsets: [contracts]\n"})
    calls = {
        "overview": {},
        "find": {"query": "cancel an order"},
        "inspect": {"name": "Order"},
        "impact": {"targets": ["findOrder"]},
        "check": {},
        "explain": {"name": "A2103"},
        "suggest": {},
    }
    _, *results = talk(shop, *((f"avvarre_contracts_{name}", arguments) for name, arguments in calls.items()))
    answers = dict(zip(calls, map(body, results), strict=True))
    assert all(not each.is_error and len(each.content[0].text) < 8000 for each in results)
    assert "cancel" in answers["find"]["results"][0]["name"].lower()
    assert len(answers["impact"]["endpoints"]) + answers["impact"]["omitted"] == 303
    assert answers["suggest"]["routes"] + answers["suggest"]["omitted"] == 300
