import {
  columns,
  type Entity,
  type GameBuilder,
  GameRandom,
  relation,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import { protocol } from "@basalt/core/net";
import { assert, assertEquals, assertThrows } from "@std/assert";
import {
  Action,
  installRace,
  Join,
  Leap,
  Place,
  run,
  Runner,
  runnerAt,
  Session,
} from "./fixtures.ts";

const Label = columns("Label", { label: "u32" });
const Secret = tag("Secret");
const Targets = relation("Targets", { exclusive: true });
const Likes = relation("Likes");
const Needs = relation("Needs", { onTargetDespawn: "despawn" });
const RELATIONS = [Targets, Likes, Needs];
const LINKS = protocol("Links", { components: [Label, ...RELATIONS] });

const labelOf = (world: World, entity: Entity) => world.tryGet(entity, Label)?.label;

/** The labelled entities and the pairs among them, read in both directions. */
function factsOf(world: World): string[] {
  return world.query(Label).entities().flatMap((entity) => {
    const labelsOf = (others: Entity[]) =>
      others.flatMap((each) => labelOf(world, each) ?? []).sort();
    return RELATIONS.map((type) =>
      `${labelOf(world, entity)} ${type.name} ${labelsOf(world.targetsOf(entity, type))} ` +
      `from ${labelsOf(world.sourcesOf(entity, type))}`
    );
  }).sort();
}

/** Keeps the set of pairs that the observers have been told about. */
function observePairs(told: Set<string>) {
  return (game: GameBuilder) => {
    for (const type of RELATIONS) {
      game.observe(type, {
        onAdd(world, source, target) {
          assert(world.has(target, Label) && !told.has(`${type.name} ${source} ${target}`));
          told.add(`${type.name} ${source} ${target}`);
        },
        onRemove: (_, source, target) => assert(told.delete(`${type.name} ${source} ${target}`)),
      });
    }
  };
}

function changeAtRandom(world: World, random: GameRandom, label: number): void {
  const sources = world.query(Label).without(Secret).entities();
  if (sources.length < 6) {
    return void world.spawn([Label({ label }), random.chance(0.3) ? Secret : []]);
  }
  const source = random.pick(sources);
  const other = random.pick(world.query().entities());
  const type = random.pick(RELATIONS);
  const secret = world.has(other, Secret) ? other : world.spawn([Secret]);
  random.pick([
    () => world.add(source, type(other)),
    () => world.add(source, [Likes(other), Targets(other)]),
    () => world.add(source, type(secret)),
    () => world.spawn([Label({ label }), type(other)]),
    () => world.remove(source, type(world.targetOf(source, type) ?? other)),
    () => world.remove(source, type),
    () => world.despawn(other),
    // Only targets are secret, since a source replicates for as long as it has a pair.
    () =>
      world.has(secret, Label) ? world.remove(secret, Label) : world.add(secret, Label({ label })),
  ])();
}

Deno.test("early and late clients have the server's pairs, as targets start and stop replicating", () => {
  let mostPairs = 0;
  for (let seed = 0; seed < 8; seed++) {
    const random = new GameRandom(seed);
    const session = new Session({ features: [], net: LINKS });
    const server = session.host.world;
    const told = new Set<string>();
    const clients = [session.join(), session.join({ features: [observePairs(told)] })];
    for (let round = 0; round < 30; round++) {
      for (let change = 0; change < 5; change++) changeAtRandom(server, random, 5 * round + change);
      if (round === 20) clients.push(session.join());
      session.step(9);
      for (const { world } of clients) assertEquals(factsOf(world), factsOf(server));
      const { world } = clients[1];
      const pairs = RELATIONS.flatMap((type) =>
        world.query(type).entities().flatMap((source) =>
          world.targetsOf(source, type).map((target) => `${type.name} ${source} ${target}`)
        )
      );
      assertEquals([...told].sort(), pairs.sort());
      mostPairs = Math.max(mostPairs, pairs.length);
    }
  }
  assert(mostPairs > 15);
});

Deno.test("a source outlives a target that only stops replicating, but the client's own do not", () => {
  const session = new Session({ features: [], net: LINKS });
  const server = session.host.world;
  const { world } = session.join();
  const target = server.spawn([Label({ label: 1 })]);
  server.spawn([Needs(target)]);
  session.step(9);
  const source = world.single(Needs);
  const marker = world.spawn([Needs(world.targetOf(source, Needs)!)], { transient: true });
  server.remove(target, Label);
  session.step(6);
  assertEquals([world.query().entities(), world.has(source, Needs)], [[source], false]);
  server.add(target, Label({ label: 2 }));
  session.step(6);
  assertEquals([labelOf(world, world.targetOf(source, Needs)!), world.isAlive(marker)], [2, false]);
  server.despawn(target);
  session.step(6);
  assertEquals(world.query().count(), 0);
});

Deno.test("a client's onRemove for a replaced pair sees the rest of the update", () => {
  const labels: unknown[] = [];
  const watch = (game: GameBuilder) =>
    game.observe(Targets, { onRemove: (world, source) => labels.push(labelOf(world, source)) });
  const net = protocol("Links", { components: [Targets, Label] });
  const session = new Session({ features: [], net });
  const server = session.host.world;
  session.join({ features: [watch] });
  const source = server.spawn([Targets(server.spawn([Label]))]);
  session.step(9);
  server.add(source, [Targets(source), Label({ label: 7 })]);
  session.step(6);
  assertEquals(labels, [7]);
});

Deno.test("a client predicts its character's pairs, and is corrected if they are wrong", () => {
  function grab(world: World): void {
    world.query(Runner, Place).each((runner, _, { x }) => {
      const post = world.query(Label).first();
      if (x > 0 && post !== undefined && !world.has(runner, Needs)) world.add(runner, Needs(post));
    });
  }
  const net = protocol("Grab", {
    actions: [Action],
    components: [Place, Runner, Label, Needs],
    predict: { character: Runner, components: [Place, Leap, Needs], systems: [run, grab] },
  });
  const features = [
    installRace,
    (game: GameBuilder) => game.addSystem(Schedules.fixedUpdate, grab),
  ];
  const session = new Session({ features, net, latency: 0.05 });
  const server = session.host.world;
  const post = server.spawn([Label({ label: 1 })]);
  const { world, client } = session.join();
  session.host.send(new Join(1, "Ada"));
  session.step(60);
  const runner = runnerAt(world, 1)!;
  const corrections = client.corrections;
  world.axes(Action).setValue("move", 1);
  session.step(2);
  assertEquals([world.has(runner, Needs), server.query(Needs).count()], [true, 0]);
  session.step(60);
  assertEquals([server.query(Needs).count(), client.corrections], [1, corrections]);

  server.remove(post, Label);
  session.step(30);
  assertEquals([world.isAlive(runner), world.has(runner, Needs)], [true, false]);
  const settled = client.corrections;
  session.step(30);
  assertEquals(client.corrections, settled);
  server.add(runnerAt(server, 1)!, Needs(server.spawn([Label({ label: 2 })])));
  session.step(30);
  assertEquals(labelOf(world, world.targetOf(runner, Needs)!), 2);
});

Deno.test("both sides must define a relation alike, and it takes no options", () => {
  const session = new Session({ features: [], net: protocol("Links", { components: [Likes] }) });
  const net = protocol("Links", { components: [relation("Likes", { exclusive: true })] });
  const { client } = session.join({ net });
  session.step(9);
  assert(client.reason?.includes("relation Likes"), client.reason);
  const picky = protocol("Links", { components: [{ type: Likes, fields: [] }] });
  assertThrows(
    () => session.join({ net: picky }),
    Error,
    "Likes is a relation, so it takes no fields",
  );
});
