/**
 * A game that makes random changes of every kind, and a way to see its world that owes nothing to
 * the digest.
 *
 * @module
 */
import {
  actions,
  columns,
  despawnAfter,
  despawnOnExit,
  type Entity,
  every,
  type Game,
  type GameBuilder,
  GameTimer,
  prefab,
  Schedules,
  states,
  tag,
  type World,
} from "@basalt/core";
import {
  installMovement,
  installTransforms,
  markMoved,
  Static,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";

const Action = actions("Action", ["poke", "lean"]);
const Mood = states("Mood", ["calm", "wild"]);
const Marked = tag("Marked");
const Glow = tag("Glow", { transient: true });
const Link = columns("Link", { target: "entity", weight: "f32" });
const Buoy = prefab("Buoy", Transform, Link);

class Memory {
  timer = new GameTimer(0.1, { repeating: true });
  constructor(readonly seen: Map<Entity, number[]>) {}
}

class Ledger {
  entries: number[] = [];
}

class Shout {
  constructor(readonly from: Entity) {}
}

function stir(world: World): void {
  const { random } = world;
  const entities = world.query().entities().filter((entity) => world.isAlive(entity));
  const pick = () => entities[random.int(0, entities.length)];
  const parts = () =>
    [
      Marked,
      Buoy({ x: random.next() }),
      Velocity({ vx: 1 }),
      WorldTransform,
      WorldTransform,
      Static,
      Transform({ y: 1 }),
      new Memory(new Map()),
    ]
      .filter(() => random.chance(0.4));
  if (entities.length < 25) {
    world.spawn(parts(), {
      parent: entities.length > 0 && random.chance(0.6) ? pick() : undefined,
    });
  }
  if (entities.length === 0) return;
  const target = pick();
  const changes = [
    () => world.despawn(target),
    () => world.spawn([parts(), despawnAfter(random.next())], { ownedBy: target }),
    () => world.spawn([despawnOnExit(world.state(Mood))]),
    () => world.add(target, parts(), { removeAfter: random.next() / 2 }),
    () => world.add(target, Link({ target: pick(), weight: world.axes(Action).value("lean") })),
    () =>
      world.remove(target, [Marked, Transform, WorldTransform, Static, Memory][random.int(0, 5)]),
    () =>
      world.childrenOf(target).length === 0 &&
      world.setParent(
        target,
        entities.find((other) => other !== target && !world.parentOf(other)),
      ),
    () => markMoved(world, target),
    () => world.emit(new Shout(target)),
    () => random.chance(0.2) && world.setState(random.chance(0.5) ? Mood.wild : Mood.calm),
    () => world.buffer(Action).consume("poke") && world.clock.freezeFor(0.03),
  ];
  changes[random.int(0, changes.length)]();
}

function listen(world: World): void {
  for (const { from } of world.events(Shout)) {
    world.query(Memory).each((_, { seen }) =>
      seen.set(from, [...seen.get(from) ?? [], world.tick])
    );
  }
}

function remember(world: World): void {
  world.query(Memory).each((entity, { timer }) =>
    timer.tick(world.dt) && world.resource(Ledger).entries.unshift(entity)
  );
  world.resource(Ledger).entries.splice(6);
}

/** Presentation, which must leave no trace. */
export function installSparks(game: GameBuilder): void {
  game.addSystem(Schedules.update, (world) => {
    const entities = world.query().simulated().entities();
    const { transientRandom } = world;
    world.events(Shout);
    if (entities.length === 0) return;
    const parent = entities[transientRandom.int(0, entities.length)];
    world.add(parent, Glow, { removeAfter: 0.1 });
    world.spawn([
      Transform,
      WorldTransform,
      Marked,
      transientRandom.chance(0.5) ? Static : Velocity,
      despawnAfter(0.2),
    ], { transient: true, parent });
  });
}

function installChaos(game: GameBuilder): void {
  game.register({ Memory, Ledger, Shout }).addState(Mood.calm).world.insert(new Ledger());
  game.observe(Memory, { onRemove: (world, entity) => world.emit(new Shout(entity)) })
    .addSystem(Schedules.fixedUpdate, listen, { runIf: every(0.35) })
    .addSystem(Schedules.fixedUpdate, stir)
    .addSystem(Schedules.postPhysics, remember);
}

export const CHAOS = [installTransforms(), installMovement(), installChaos];

export function poke(game: Game, count: number): void {
  game.world.buttons(Action).setPressed("poke", count % 13 < 2);
  game.world.axes(Action).setValue("lean", count % 5);
  if (count % 17 === 0) game.send(new Shout(count as Entity));
}

/** Everything that the simulation's public API shows, in query order. */
export function observe(world: World): unknown[] {
  const simulated = world.query().simulated();
  const isSimulated = new Set(simulated.entities());
  return [
    world.tick,
    world.random.getState(),
    world.state(Mood).name,
    [...world.resource(Ledger).entries],
    ...[...isSimulated].map((entity) => [
      entity,
      world.childrenOf(entity).filter((child) => isSimulated.has(child)),
      world.ownerOf(entity),
      [Marked, Static, Buoy].map((type) => world.has(entity, type)),
      JSON.stringify([Transform, WorldTransform, Link].map((type) => world.tryGet(entity, type))),
      structuredClone(world.tryGet(entity, Memory)),
    ]),
  ];
}
