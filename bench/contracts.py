"""Times a cold `avvarre contracts check` on a made-up Hono app: python bench/contracts.py [--routes 40].

Each resource has a Prisma model, two Zod schemas, a router with five routes, a service, and a contract for each route.
Every run is a new process in a fresh copy, with no cache of avvarre's, as after a clone.
"""

import argparse
import json
import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import figures
import harness
from figures import STARTS, Figure

_ROUTES_EACH = 5
_RUNS = 11
_MODEL = """
model Thing {
  id      String  @id @default(cuid())
  ownerId String
  name    String  @db.VarChar(80)
  note    String?
  size    Int
}
"""
_RESOURCE = {
    "src/thing/schemas.ts": """\
import { z } from 'zod';

export const NewThing = z.object({
  name: z.string().min(1).max(80),
  note: z.string().nullable().optional(),
  size: z.number().int().min(1).max(100),
});
export const ThingChange = NewThing.partial();
""",
    "src/thing/service.ts": """\
import { HTTPException } from 'hono/http-exception';
import { prisma } from '../db.js';

export const list = (ownerId: string) => prisma.thing.findMany({ where: { ownerId } });

export async function find(id: string, ownerId: string) {
  const row = await prisma.thing.findFirst({ where: { id, ownerId } });
  if (!row) throw new HTTPException(404);
  return row;
}

export const create = (ownerId: string, data: any) => prisma.thing.create({ data: { ...data, ownerId } });

export async function change(id: string, ownerId: string, data: any) {
  await find(id, ownerId);
  return prisma.$transaction((tx) => tx.thing.update({ where: { id }, data }));
}

export async function remove(id: string, ownerId: string) {
  await find(id, ownerId);
  return prisma.thing.delete({ where: { id } });
}
""",
    "src/thing/routes.ts": """\
import { zValidator } from '@hono/zod-validator';
import { Hono } from 'hono';
import { requireUser } from '../auth.js';
import { NewThing, ThingChange } from './schemas.js';
import * as service from './service.js';

export default new Hono()
  .use(requireUser)
  .get('/', async (c) => c.json(await service.list(c.get('userId'))))
  .get('/:id', async (c) => c.json(await service.find(c.req.param('id'), c.get('userId'))))
  .post('/', zValidator('json', NewThing), async (c) => {
    return c.json(await service.create(c.get('userId'), c.req.valid('json')), 201);
  })
  .patch('/:id', zValidator('json', ThingChange), async (c) => {
    return c.json(await service.change(c.req.param('id'), c.get('userId'), c.req.valid('json')));
  })
  .delete('/:id', async (c) => c.json(await service.remove(c.req.param('id'), c.get('userId'))));
""",
    ".avvarre/contracts/thing.yaml": """\
entities:
  Thing:
    intent: Belongs to one user.
    invariants:
      hasSize: size > 0
queries:
  Thing.list:
    intent: A user lists their own.
    route: GET /thing
    policy: User
  Thing.get:
    intent: A user looks at one.
    route: GET /thing/:id
    policy: User
    output: Thing
    ensures:
      own: result.ownerId == actor.id
actions:
  Thing.create:
    intent: A user makes one.
    route: POST /thing
    policy: User
    input: NewThing
    output: Thing
    requires:
      small: input.size <= 100
    ensures:
      stored: db.exists(Thing, id == result.id, name == input.name)
    effects: [write Thing]
  Thing.change:
    intent: A user changes one.
    route: PATCH /thing/:id
    policy: User
    subject: Thing where id == input.id
    requires:
      own: self.ownerId == actor.id
    effects: [write Thing]
    transaction: true
  Thing.remove:
    intent: A user removes one.
    route: DELETE /thing/:id
    policy: User
    ensures:
      gone: db.none(Thing, id == input.id)
    effects: [write Thing]
""",
}
_SHARED = {
    "package.json": '{"type": "module", "dependencies": {"hono": "^4", "zod": "^4", "@prisma/client": "^6"}}\n',
    "src/db.ts": "import { PrismaClient } from '@prisma/client';\n\nexport const prisma = new PrismaClient();\n",
    "src/auth.ts": """\
import { verify } from 'hono/jwt';

export async function requireUser(c, next) {
  const token = c.req.header('Authorization');
  if (!token) return c.json({ error: 'Sign in' }, 401);
  c.set('userId', (await verify(token, process.env.JWT_KEY, 'HS256')).sub);
  await next();
}
""",
    ".avvarre/contracts/policies.yaml": """\
policies:
  User:
    intent: Anyone who is signed in.
    allow: actor.id is not null
    enforced_by: [requireUser]
""",
}


def _write_app(root: Path, resources: int) -> None:
    names = [f"thing{number}" for number in range(resources)]

    def named(template: str, name: str) -> str:
        return template.replace("thing", name).replace("Thing", name.title())

    imports = "".join(f"import {name} from './{name}/routes.js';\n" for name in names)
    mounts = "".join(f"app.route('/{name}', {name});\n" for name in names)
    contents = _SHARED | {named(path, n): named(source, n) for n in names for path, source in _RESOURCE.items()}
    contents["src/app.ts"] = f"import {{ Hono }} from 'hono';\n{imports}\nexport const app = new Hono();\n{mounts}"
    contents["prisma/schema.prisma"] = "".join(named(_MODEL, name) for name in names)
    for path, content in contents.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content, encoding="utf-8")


def measure(routes: int = 40) -> Iterator[Figure]:
    """Yields the time of a cold check."""
    resources = max(routes // _ROUTES_EACH, 1)
    with harness.scratch() as root:
        _write_app(root, resources)
        for command in ("git init -q", "avvarre contracts testgen", "git add -A", "git commit -qm Start"):
            harness.run(root, *command.split())
        listed = json.loads(harness.run(root, "avvarre", "contracts", "routes", "--json"))
        checks, starts = [], []
        for number in range(_RUNS):
            clone = shutil.copytree(root, root.with_name(f"clone{number}"))
            cache = f"AVVARRE_CACHE_DIR={root.with_name(f'cache{number}')}"
            checks.append(
                harness.timed(["env", cache, sys.executable, "-m", "avvarre", "contracts", "check"], clone)[0]
            )
            starts.append(harness.start_of_python(clone))
    found, check = len(listed["routes"]) + listed.get("omitted", 0), statistics.median(checks)
    yield Figure(f"Cold `contracts check` of {found} routes", check, "ms", 1000 if found == 40 else None)
    yield Figure("The same", check / statistics.median(starts), STARTS)


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--routes", type=int, default=40)
    figures.report(measure(parser.parse_args().routes))


if __name__ == "__main__":
    main()
