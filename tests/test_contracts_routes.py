import random

import pytest

from avvarre import project as projects
from avvarre.contracts import authorization, backend, codes, model, snapshots
from avvarre.contracts.handlers import traces
from avvarre.contracts.scripts import Scripts
from avvarre.contracts.web import applications, registrations
from tests.support import write

EXPRESS = "import express, { Router } from 'express';\nconst app = express();\nconst h = (req, res) => res.json(1);\n"
HONO = "import { Hono } from 'hono';\nconst app = new Hono();\nconst h = (c) => c.json(1);\n"
GUARD = "const auth = (req, res, next) => { if (!req.user) return res.sendStatus(401); next(); };\n"
JWT = "import { jwt } from 'hono/jwt';\nconst auth = jwt({ secret: 's' });\n"
ROUTER = "const r = require('express').Router();\nr.get('/:id', (req, res) => res.json(1));\nmodule.exports = r;\n"


@pytest.fixture
def files(user, tmp_path):
    write(tmp_path / "api", {"package.json": "{}"})
    empty = snapshots.current(projects.at(str(tmp_path / "api")))

    def made(source, **others):
        sources = {"app.ts": source, **{f"{name}.ts": text for name, text in others.items()}}
        return empty.with_files({name: text.encode() for name, text in sources.items()})

    return made


def table(snapshot):
    return [each.route for each in registrations.find(Scripts(snapshot))]


TABLES = {
    "twice": (EXPRESS + "const r = require('./r'); app.use('/a', r).use('/b/', r);", "GET /a/:id, GET /b/:id"),
    "route": (EXPRESS + "app.route('/x').get(h).put(h); app.all(['/y', '/z'], h);", "GET /x, PUT /x, ALL /y, ALL /z"),
    "no routes": (EXPRESS + "app.get('env'); new Map().get('/a', h); axios.create().post('/b', h);", ""),
    "table": (
        EXPRESS + "[{ at: '/a', to: require('./r') }].forEach(({ at, to }) => app.use(`/v1${at}`, to));"
        "for (const [verb, path] of Object.entries({ post: '/p' })) app[verb](path, h);",
        "GET /v1/a/:id, POST /p",
    ),
    "counted": (
        EXPRESS + "const at = ['/a', '/b']; for (let i = 0; i < at.length; i++) app.put(at[i], h);",
        "PUT /a, PUT /b",
    ),
    "import()": (EXPRESS + "import('./r').then((m) => app.use('/r', m.default));", "GET /r/:id"),
    "factory": (
        EXPRESS + "function crud(name) { const r = Router(); r.get('/' + name, h); return r; }"
        "function register(on) { on.use('/api', crud('a'), crud('b')); } register(app);",
        "GET /api/a, GET /api/b",
    ),
    "classes": (
        EXPRESS + "class Base { router = Router(); constructor(public path: string) {} }"
        "class Cats extends Base { constructor() { super('/cats'); this.init(); }"
        " init() { this.router.get(`${this.path}/:id`, h); } }"
        "class App { constructor(all) { all.forEach((each) => app.use('/', each.router)); } } new App([new Cats()]);",
        "GET /cats/:id",
    ),
    "never called": (
        "import express from 'express'; export function part() { return express.Router().get('/a', () => 1); }"
        "export function build() { const app = express(); app.use('/api', part()); return app; }",
        "GET /api/a",
    ),
    "constants": (
        EXPRESS + "enum P { A = '/a' } const c = { base: process.env.BASE ?? '/api' }; app.get(c.base + P.A, h);",
        "GET /api/a",
    ),
    "settings": (
        EXPRESS + "import { z } from 'zod'; import { cleanEnv, str } from 'envalid';"
        "const a = z.object({ PREFIX: z.string().min(1).default('/a') }).parse(process.env);"
        "const b = cleanEnv(process.env, { PREFIX: str({ default: '/b' }) }); app.get(a.PREFIX + b.PREFIX, h);",
        "GET /a/b",
    ),
    "validator": (
        HONO + "import { validator } from 'hono/validator'; app.post('/a/*', validator('header', (v) => v));"
        "app.post('/a/b', h);",
        "POST /a/b",
    ),
    "hono": (
        HONO + "const b = new Hono().basePath('/b').get('/x', h).post(h); app.basePath('/v1').route('/a', b);"
        "app.on(['PUT', 'purge'], '/c', h);",
        "GET /v1/a/b/x, POST /v1/a/b/x, PUT /c, PURGE /c",
    ),
    "subclass": (
        HONO + "class Api extends Hono { constructor() { super(); this.get('/a', h); } } app.route('/v', new Api());",
        "GET /v/a",
    ),
    "hono/factory": (
        "import { createFactory } from 'hono/factory'; const f = createFactory(); const app = f.createApp();"
        "app.get('/a', ...f.createHandlers((c) => c.json(1)));",
        "GET /a",
    ),
    "openapi": (
        "import { OpenAPIHono, createRoute } from '@hono/zod-openapi'; const app = new OpenAPIHono();"
        "const one = createRoute({ method: 'patch', path: '/t/{id}' }); app.openapi(one, (c) => 1).doc('/doc', {});",
        "PATCH /t/:id, GET /doc",
    ),
    "long chain": (HONO + "app" + ".get('/a', h)\n" * 300 + ";", ", ".join(["GET /a"] * 300)),
}


@pytest.mark.parametrize("case", TABLES)
def test_routes_have_their_full_paths(files, case):
    source, expected = TABLES[case]
    routes = table(files(source, **({"r": ROUTER} if "./r" in source else {})))
    assert ", ".join(route.name for route in routes) == expected
    assert not any(route.doubt for route in routes)


def test_a_handler_is_found_through_wrappers_and_exports(files):
    controller = "const safe = (fn) => (q, s, n) => fn(q, s).catch(n);\nexports.list = safe(\nasync (q, s) => 1);"
    source = EXPRESS + GUARD + "import * as c from './all';\napp.use(auth)\n.get('/a', [express.json()], c.list);"
    (route,) = table(files(source, all="export * from './c';", c=controller))
    assert (str(route.handler), str(route.place)) == ("c.ts:3", "app.ts:7")
    assert [each.name for each in route.middleware] == ["auth", "express.json()"]


def test_a_prefix_from_the_environment_is_read_from_the_example_only(files):
    snapshot = files(EXPRESS + GUARD + "app.use(`/${process.env.BASE}`, Router().put('/a', h).put('/b', auth, h));")
    assert table(snapshot.with_files({".env.example": b"KEY=1\r\nBASE='api'\r\n"}))[0].name == "PUT /api/a"
    found = backend.load(snapshot.with_files({".env": b"BASE=api\n"})).diagnostics
    assert [(each.code, each.subject) for each in found] == [("A2103", "PUT /{?}/a"), ("A7001", "PUT /{?}/a")]


def test_test_files_are_not_the_backend(files):
    assert table(files("", **{"a.test": HONO + "app.get('/a', h);"})) == []


@pytest.mark.parametrize(
    "source",
    [
        EXPRESS + "app.post(process.env.AT, h);",
        EXPRESS + "for (const f of readdirSync('.')) app.use('/api', require(f));",
        EXPRESS + "export const r = Router().post('/a', h);",
        HONO + "app.route('/a', load());",
        HONO + "const f = () => { app.use(h); f(); f(); f(); g(); }; const g = () => { f(); g(); }; app.get(x(), h);",
    ],
)
def test_what_cannot_be_worked_out_is_unknown(files, source):
    assert {each.code for each in backend.load(files(source)).diagnostics} == {"A7001"}


SCOPES = [
    (EXPRESS + GUARD + "app.get('/a', h); app.use(auth); app.get('/b', h);", "none protected"),
    (EXPRESS + GUARD + "app.use('/a', auth); app.get('/a/b', h); app.get('/ab', h);", "protected none"),
    (EXPRESS + GUARD + "app.use('/a', Router().use(auth)); app.get('/a/b', h); app.get('/c', h);", "protected none"),
    (EXPRESS + GUARD + "app.route('/a').get(h).all(auth).put(h);", "none protected"),
    (EXPRESS + GUARD + "if (process.env.A) app.use(auth); app.get('/a', h);", "unknown"),
    (EXPRESS + GUARD + "app.use('/a/1', auth); app.get('/a/:id', h);", "none"),
    (HONO + JWT + "app.use('/a', auth); app.get('/a', h); app.get('/a/b', h);", "protected none"),
    (HONO + JWT + "app.use('/a/*', auth); app.get('/a', h); app.get('/a/b', h);", "protected protected"),
    (HONO + JWT + "app.post('/a/*', auth); app.get('/a/b', h); app.post('/a/b', h);", "none protected"),
    (
        HONO + JWT + "import { except } from 'hono/combine'; app.use(except('/a/*', auth)).get('/a/b', h).get('/c', h)",
        "none protected",
    ),
    (
        EXPRESS + "import { expressjwt } from 'express-jwt'; app.use(expressjwt({}).unless({ path: ['/a'] }));"
        "app.get('/a', h); app.get('/b', h);",
        "none protected",
    ),
    (
        EXPRESS + "const OPEN = ['/a']; app.use((req, res, next) => { if (OPEN.includes(req.path)) return next();"
        "if (!req.user) return res.sendStatus(401); next(); }); app.get('/a', h); app.get('/b', h);",
        "none protected",
    ),
]


@pytest.mark.parametrize(("source", "expected"), SCOPES, ids=range(len(SCOPES)))
def test_a_guard_protects_only_what_comes_after_it_on_its_path(files, source, expected):
    assert " ".join(route.auth for route in table(files(source))) == expected


PACKAGES = """
import passport from 'passport'; import jwt from 'jsonwebtoken'; import { expressjwt } from 'express-jwt';
import { clerkMiddleware, getAuth } from '@clerk/express'; import acme from 'acme-auth'; import lost from './lost';
import { Webhook } from 'svix';
const make = ({ optional = false } = {}) => (req, res, next) =>
  req.user || optional ? next() : res.status(401).end();
function need(req) { const user = find(req.headers.authorization); if (!user) throw new Denied(401); return user; }
"""
MIDDLEWARE = {
    "passport.authenticate('jwt')": "protected",
    "passport.authenticate(['jwt', 'anonymous'])": "none",
    "passport.initialize()": "none",
    "expressjwt({ credentialsRequired: false })": "none",
    "clerkMiddleware()": "none",
    "acme()": "unknown",
    "lost": "unknown",
    "(q, s, next) => (db.findFirst({ where: { id, by: q.user?.id } }) ? next() : s.sendStatus(404))": "none",
    "make()": "protected",
    "make({ optional: true })": "none",
    "function requireAuth(req, res, next) { next(); }": "none",
    "(req, res, next) => { need(req); next(); }": "protected",
    "(req, res, next) => { try { need(req); } catch {} next(); }": "none",
    "(req, res, next) => { try { need(req); next(); } catch (e) { next(e); } }": "protected",
    "(req, res, next) => { if (!req.user) res.status(401).end(); next(); }": "none",
    "(req, res, next) => { if (req.user && req.user.banned) return res.sendStatus(403); next(); }": "none",
    "(req, res, next) => { if (!req.cookies.jwt) return next(); need(req); next(); }": "none",
    "(req, res, next) => { if (req.isAuthenticated()) return next(); res.redirect('/'); }": "protected",
    "(req, res, next) => jwt.verify(req.cookies.jwt, 's', (e) => (e ? res.sendStatus(403) : next()))": "protected",
    "(req, res, next) => { if (!req.body.name) return res.sendStatus(400); next(); }": "none",
    "(req, res, next) => { if (!allowed(req)) return res.sendStatus(401); next(); }": "unknown",
    "(q, s, next) => { let t; if (q.user) { t = q.user; } if (!t) return s.send(401); next(); }": "protected",
    "(q, s, next) => { const t = q.cookies.jwt || q.body.token; if (!t) return s.send(401); next(); }": "protected",
    "(q, s, next) => { let t; if (q.body.id) { t = q.body.id; } if (!t) return s.send(400); next(); }": "none",
    "(q, s, next) => { const SESSION = `${x()}`; if (!getCookie(q, SESSION)) return s.send(401); next() }": "protected",
    "(q, s, next) => { if (!down() || q.user) return next(); s.sendStatus(503); }": "none",
    "(req, res, next) => { if (process.env.OFF) return next(); need(req); next(); }": "unknown",
    "(req, res, next) => { if (req.method === 'OPTIONS') return next(); need(req); next(); }": "protected",
}
HANDLERS = {
    "const { userId } = getAuth(req); if (!userId) return res.status(401).end();": "protected",
    "if (!db.findFirst({ where: { key: req.cookies.sid } })) return res.sendStatus(401);": "protected",
    "try { users[req.cookies.sid].id; } catch { return res.sendStatus(401); }": "protected",
    "if (!req.get('x-proof')) return res.status(400).send('Missing signature');": "unknown",
    "const user = need(req);": "protected",
    "if (req.get('x-api-key') !== process.env.KEY) throw new Error('No');": "protected",
    "try { s.constructEvent(req.body, req.get('stripe-signature')); } catch { return res.send(400); }": "protected",
    "try { s.constructEvent(req.body, req.get('stripe-signature')); } catch (e) { log(e); }": "none",
    "new Webhook('s').verify(req.body, req.headers);": "protected",
    "if (!req.user) return res.json([]);": "none",
    "const signature = req.get('x-signature');": "none",
}


@pytest.mark.parametrize("middleware", MIDDLEWARE)
def test_middleware_is_judged_by_what_it_does(files, middleware):
    (route,) = table(files(f"{EXPRESS}{PACKAGES}app.post('/a', {middleware}, h);"))
    assert route.auth == MIDDLEWARE[middleware]


@pytest.mark.parametrize("body", HANDLERS)
def test_a_handler_can_guard_itself(files, body):
    (route,) = table(files(f"{EXPRESS}{PACKAGES}app.post('/a', (req, res) => {{ {body} res.json(1); }});"))
    assert route.auth == HANDLERS[body]


def reported(*lines):
    routes = []
    for number, line in enumerate(lines):
        method, path, *guard = line.split()
        auth = model.PROTECTED if guard else model.OPEN
        routes.append(
            model.Route(method, path, model.Place("a.py", number), "flask", auth=auth, auth_by="".join(guard))
        )
    return {each.subject: (codes.severity(each), each.fix) for each in authorization.diagnose(routes)}


def test_an_open_write_and_an_open_read_among_guarded_ones_are_errors():
    found = reported("GET /notes auth", "GET /notes/<id>", "GET /products", "POST /products auth", "PUT /team")
    assert found == {"GET /notes/<id>": ("error", "Guard it with `auth`, like GET /notes."), "PUT /team": ("error", "")}


def test_routes_that_are_public_by_nature_are_not_reported():
    public = ("POST /login", "POST /auth/refresh", "POST /users/forgotPassword", "POST /reset/:token", "GET /healthz")
    assert reported("GET /me auth", "POST /users", "GET /docs", *public) == {}


def test_a_public_word_does_not_excuse_a_private_route():
    private = ("POST /users/:id/verify", "DELETE /auth/users/:id", "POST /admin/tokens", "POST /authors")
    assert set(reported("GET /me auth", *private)) == set(private)


def test_a_backend_with_no_authorization_gets_warnings_for_its_writes():
    assert reported("GET /orders", "POST /orders") == {"POST /orders": ("warning", "")}


def diagnosed(files, source, code="A2103"):
    snapshot = files(f"{EXPRESS}{GUARD}const prisma = new PrismaClient(); app.get('/me', auth, h);\n{source}")
    return [each.subject for each in backend.load(snapshot).diagnostics if each.code == code]


SIGN_UP = "app.post('/users/drivers', (q, s) => prisma.user.createMany({}) && prisma.user.create({}));"
MEANT = {
    "app.post('/api/tokens/reset', h); app.post('/invites/:token/accept', h); app.post('/support', h);": [],
    "app.get('/users', auth, h); app.post('/users', h);": [],
    SIGN_UP: [],
    SIGN_UP + "app.post('/register', h);": ["POST /users/drivers"],
    "app.post('/users/:id/tokens/reset', h);": ["POST /users/:id/tokens/reset"],
    "/**\n * Finds an order - PUBLIC\n */\napp.get('/orders/:id', h);": [],
    "app.put('/a', h); // No auth needed\napp.put('/b', h);": ["PUT /b"],
    "// @access Public\nconst make = (q, s) => 1;\napp.post('/a', make);": [],
    "// Public routes\napp.post('/a', h);\n// Makes a b\napp.post('/b', h);\napp.delete('/c', h);": ["DELETE /c"],
    "// Public routes\napp.get('/a', h);\n// Admin routes\napp.post('/b', h);": ["POST /b"],
    "// Public routes\napp.get('/a', h);\napp.get('/b', auth, h);\napp.post('/c', h);": ["POST /c"],
    "// Public for now\napp.post('/a', h);\n// Toggles public sharing\napp.put('/b', h);": ["POST /a", "PUT /b"],
    "const optionalAuth = (q, s, n) => { if (q.user) log(); n(); }; app.post('/a', optionalAuth, h);": [],
    "const needUser = (q, s, n) => { if (q.user) log(); n(); }; app.post('/a', needUser, h);": ["POST /a"],
    "app.get('/admin/genres', h); app.post('/admin/genres', auth, h);": [],
    "app.get('/admin/orders', h); app.post('/admin/orders', auth, h);": ["GET /admin/orders"],
    "app.get('/admin/stats', h);": ["GET /admin/stats"],
    "app.get('/private', h); app.get('/orders', () => prisma.order.findMany());": ["GET /orders"],
    "app.put('/old', (q, s) => s.redirect(307, '/new'));\napp.put('/a', (q, s) => { go(); s.redirect('/') });": [
        "PUT /a"
    ],
    "app.put('/a', (q) => { const hash = createHmac('a', k).update(q.body.a); if (hash === q.body.b) go(); });": [],
    "app.get('/orders/track', h); app.get('/stripe/payment-success/:id', h);": [],
    "app.post('/cart/items', h); app.delete('/cart', auth, h);": ["POST /cart/items"],
}


@pytest.mark.parametrize("source", MEANT, ids=range(len(MEANT)))
def test_a_route_that_shows_it_is_meant_to_be_open_is_not_reported(files, source):
    assert diagnosed(files, source) == MEANT[source]


def test_what_guests_may_be_meant_to_do_is_unknown(files):
    assert diagnosed(files, "app.post('/cart/items', h);", "A7001") == ["POST /cart/items"]


def test_an_unsigned_webhook_is_reported_once(files):
    source = "app.post('/webhook', (q, s) => prisma.order.deleteMany({}));"
    assert (diagnosed(files, source), diagnosed(files, source, "A5001")) == ([], ["POST /webhook"])


def test_the_fix_names_the_check_of_a_role_too(files):
    source = "const isAdmin = h; app.get('/a', auth, h).post('/a', auth, isAdmin, h).delete('/a/:id', h);"
    (found,) = backend.load(files(EXPRESS + GUARD + source)).diagnostics
    assert found.fix == "Guard it with `auth` and `isAdmin`, like POST /a."


def test_built_files_are_not_the_backend(files):
    copies = {
        f"{folder}/a.js": f"{HONO}app.get('/{folder}', h);".encode() for folder in ("dist", ".history", "src/build")
    }
    copies["api/index.js"] = f"{HONO}// src/a.ts\napp.get('/a', h);\n\n// src/b.ts\n".encode()
    assert [route.path for route in table(files("").with_files(copies))] == ["/src/build"]


def test_routes_of_decorators_are_said_to_be_unread(files):
    (found,) = backend.load(files(EXPRESS + "@controller('/a')\nclass A {}")).diagnostics
    assert (found.code, found.place.line) == ("A7001", 4)


@pytest.mark.parametrize("stage", ["routes", "effects"])
def test_the_deadline_holds_after_every_file_is_parsed(files, stage):
    scripts = Scripts(files(EXPRESS + GUARD + "app.post('/a', auth, h);"))
    registered = registrations.find(scripts)
    tracer = traces.Tracer(scripts)
    machine = applications.Applications(scripts).machine
    scripts.snapshot.deadline = 0
    follow = {
        "routes": lambda: machine.evaluate(registered[0].call, machine.module("app.ts")),
        "effects": lambda: tracer.trace(registered[0].handler),
    }
    with pytest.raises(snapshots.OutOfTimeError):
        follow[stage]()


def test_damaged_code_is_read_without_failing(files):
    chance = random.Random(1)
    sources = [source for source, _ in (*list(TABLES.values())[:-1], *SCOPES)]
    sources += [f"{EXPRESS}{PACKAGES}app.post('/a', {each}, h);" for each in MIDDLEWARE]
    found = 0
    for _ in range(300):
        source = chance.choice(sources)
        start, other = chance.randrange(len(source)), chance.randrange(len(source))
        routes = table(files(source[:start] + source[other : other + 9] + source[start + chance.randrange(9) :]))
        assert all(route.path.startswith("/") for route in routes)
        found += len(routes)
    assert found > 100
