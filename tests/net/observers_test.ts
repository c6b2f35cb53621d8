import {
  columns,
  type Entity,
  type GameBuilder,
  GameRandom,
  onEnter,
  prefab,
  states,
  tag,
  type World,
} from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { installRace, Leap, Runner, Session } from "./fixtures.ts";

const Label = columns("Label", { label: "u32" });
const Heat = columns("Heat", { heat: "u32" });
const Lit = tag("Lit");
const Local = tag("Local");
const Torch = prefab("Torch", Heat, Lit);
const Phase = states("Phase", ["day", "night"]);

/** It is sent whole, so a change replaces it. */
class Sealed {
  constructor(readonly size: number) {
    if (size === undefined) throw new Error("it needs a size");
  }
}
class Score {
  points = 0;
}

function installThings(game: GameBuilder): void {
  game.register({ Sealed, Score }).addState(Phase.day).world.insert(new Score());
}

const THINGS = protocol("Things", {
  components: [Label, Heat, Lit, Torch, Sealed],
  resources: [Score],
  states: [Phase],
});

/** A server, and a client that is playing and has some more features. */
function start(...features: ((game: GameBuilder) => unknown)[]) {
  const session = new Session({ features: [installThings], net: THINGS });
  const { world, client } = session.join({ features: [installThings, ...features] });
  session.step(9);
  return { session, server: session.host.world, world, client };
}

/** All that replicates, as a line for each fact. */
function factsOf(world: World): string[] {
  const facts = [`${world.resource(Score).points} points`, `${world.state(Phase)}`];
  for (const entity of world.query(Label).entities()) {
    const { label } = world.get(entity, Label);
    const parent = world.parentOf(entity);
    facts.push(`${label} is under ${parent && world.get(parent, Label).label}`);
    if (world.has(entity, Lit)) facts.push(`${label} is lit`);
    if (world.has(entity, Heat)) facts.push(`${label} has heat ${world.get(entity, Heat).heat}`);
    if (world.has(entity, Sealed)) {
      facts.push(`${label} has size ${world.get(entity, Sealed).size}`);
    }
  }
  return facts.sort();
}

Deno.test("whatever an update holds, observers see all of it, and onAdd and onRemove pair up", () => {
  const counts = { onAdd: 0, onRemove: 0, onReparent: 0 };
  for (let seed = 0; seed < 40; seed++) {
    const random = new GameRandom(seed);
    const announced = new Set<string>();
    let expected: string[] = [];
    const watch = (game: GameBuilder) => {
      for (const type of [Label, Heat, Lit, Sealed]) {
        game.observe(type, {
          onAdd(world, entity) {
            counts.onAdd++;
            assert(!announced.has(`${entity} ${type.name}`));
            announced.add(`${entity} ${type.name}`);
            assertEquals(factsOf(world), expected);
          },
          onRemove(world, entity) {
            counts.onRemove++;
            assert(announced.delete(`${entity} ${type.name}`) && world.has(entity, type));
            // What is removed or replaced may still be there.
            const seen = factsOf(world);
            const isReplaced = (fact: string) => fact.includes("size");
            const missing = expected.filter((fact) => !seen.includes(fact) && !isReplaced(fact));
            assertEquals(missing, []);
          },
        });
      }
      game.onReparent((world) => {
        counts.onReparent++;
        assertEquals(factsOf(world), expected);
      });
    };
    const { session, server, world } = start(watch);

    for (let label = 0; label < 150; label++) {
      const all = server.query(Label).entities();
      const kind = random.int(0, 11);
      const [entity, other] = [0, 1].map(() => all[random.int(0, all.length || 1)]);
      if (kind < 3 || all.length === 0) {
        server.spawn([Label({ label }), kind ? Lit : []], { parent: kind ? entity : undefined });
      } else if (kind === 3) server.despawn(entity);
      else if (kind === 4) server.add(entity, random.pick([Lit, Heat({ heat: label })]));
      else if (kind === 5) server.add(entity, new Sealed(label));
      else if (kind === 6) server.remove(entity, random.pick([Lit, Heat, Sealed]));
      else if (kind === 7) server.resource(Score).points = label;
      else if (kind === 8) server.setState(random.pick([Phase.day, Phase.night]));
      else if (kind === 9 && entity !== other) {
        server.setParent(other, undefined);
        server.setParent(entity, other);
      } else {
        session.host.step(3);
        expected = factsOf(server);
        session.step(6);
        assertEquals(factsOf(world), expected);
      }
    }
    session.host.step(3);
    expected = factsOf(server);
    session.step(6);
    announced.clear();
    session.games.pop();
    const late = session.join({ features: [installThings, watch] });
    session.step(9);
    assertEquals(factsOf(late.world), expected);
  }
  assert(Object.values(counts).every((count) => count > 500), JSON.stringify(counts));
});

Deno.test("parents are observed before children, which find what those observers added", () => {
  const seen: unknown[] = [];
  const { session, server } = start((game) =>
    game.observe(Label, {
      onAdd(world, entity, { label }) {
        const parent = world.parentOf(entity);
        seen.push([label, parent !== undefined && world.has(parent, Local)]);
        world.add(entity, Local);
      },
    })
  );
  const [leaf, branch, root] = [0, 1, 2].map((label) => server.spawn([Label({ label })]));
  server.setParent(leaf, branch);
  server.setParent(branch, root);
  session.step(6);
  assertEquals(seen, [[2, false], [1, true], [0, true]]);
});

Deno.test("onRemove runs before onAdd, so one component can take over from another", () => {
  const { session, server, world } = start((game) =>
    game.observe(Heat, { onAdd: (world, entity) => world.add(entity, Local) })
      .observe(Lit, { onRemove: (world, entity) => world.remove(entity, Local) })
  );
  const lamp = server.spawn([Label, Lit]);
  session.step(6);
  server.remove(lamp, Lit);
  server.add(lamp, Heat);
  session.step(6);
  assertEquals(world.query(Local).count(), 1);
});

Deno.test("a prefab that replaces an observed member waits for the rest of the update", () => {
  const seen: number[] = [];
  const { session, server, world } = start((game) =>
    game.observe(Heat, { onRemove: (world) => seen.push(world.query(Sealed).count()) })
  );
  const stick = server.spawn([Heat]);
  session.step(6);
  server.add(stick, Torch({ heat: 9 }));
  server.spawn([new Sealed(1)]);
  session.step(6);
  assertEquals([seen, world.single(Torch).heat], [[1], 9]);
});

Deno.test("onReparent runs once for a move, and not for its siblings", () => {
  const moved: Entity[] = [];
  const { session, server, world } = start((game) =>
    game.onReparent((_, child) => moved.push(child))
  );
  const [from, to] = [0, 1].map(() => server.spawn([Lit]));
  server.spawnMany(3, () => [Heat], { parent: to });
  const child = server.spawn([Label], { parent: from });
  session.step(6);
  moved.length = 0;
  server.setParent(child, to);
  session.step(6);
  assertEquals(moved, world.query(Label).entities());
});

Deno.test("an entity that an observer despawns before its turn gets neither call", () => {
  const calls: string[] = [];
  const { session, server } = start((game) =>
    game.observe(Lit, { onAdd: (world, lamp) => world.despawn(world.childrenOf(lamp)[0]) })
      .observe(Heat, { onAdd: () => calls.push("add"), onRemove: () => calls.push("remove") })
  );
  server.spawn([Heat], { parent: server.spawn([Lit]) });
  session.step(6);
  assertEquals(calls, []);
});

Deno.test("if an observer throws, the others still run, and the client rejoins", () => {
  let calls = 0;
  const { session, server, world, client } = start((game) =>
    game.observe(Label, {
      onAdd() {
        if (++calls < 3) throw new Error(`fault ${calls}`);
      },
    })
  );
  server.spawnMany(3, (label) => [Label({ label })]);
  const error = assertThrows(() => session.step(6), Error, "fault 1");
  assertEquals([calls, error.message.includes("fault 2")], [3, false]);
  session.step(40);
  assertEquals([client.status, factsOf(world)], ["playing", factsOf(server)]);
});

Deno.test("a state that observers have seen is still entered, once, after them", () => {
  const seen: string[] = [];
  const { session, server } = start((game) =>
    game.observe(Lit, {
      onAdd: (world) => seen.push(`${world.previousState(Phase)?.name} ${world.state(Phase).name}`),
    }).addSystem(onEnter(Phase.night), () => void seen.push("entered"), { transient: true })
  );
  server.setState(Phase.night);
  server.spawn([Lit]);
  session.step(12);
  assertEquals(seen, ["day night", "entered"]);
});

Deno.test("an observer of a client's own character finds its predicted components", () => {
  const session = new Session();
  const seen: boolean[] = [];
  const watch = (game: GameBuilder) =>
    game.observe(Runner, {
      onAdd: (world, entity) => seen.push(world.has(entity, Leap), client.character === entity),
    });
  const { client } = session.join({ features: [installRace, watch] });
  session.step(12);
  assertEquals(seen, [true, true]);
});
