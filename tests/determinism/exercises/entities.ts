/** Structure, hierarchy, lifetimes, observers and movement, on entities that have no body. */
import {
  columns,
  despawnAfter,
  type Entity,
  type GameRandom,
  prefab,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import { CullState, markMoved, Static, Transform, Velocity, WorldTransform } from "@basalt/scene";
import { at, living, pick, place, vector, wouldCycle } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const MOST = 16;
const Prop = tag("Prop");
const Marked = tag("Marked");
const Link = columns("Link", { target: "entity", weight: "f32" });
const Beacon = prefab("Beacon", Marked, Link);

/** Collections whose order is that of their history. */
class Memory {
  readonly seen = new Set<Entity>();
  readonly seenAt = new Map<Entity, number>();
}

function someParts(random: GameRandom) {
  const [vx, vy, vz] = vector(random, 3);
  const moving = random.chance(0.5) ? Velocity({ vx, vy, vz }) : Static;
  return [
    Marked,
    Beacon({ weight: random.next() }),
    WorldTransform,
    CullState,
    moving,
    new Memory(),
  ]
    .filter(() => random.chance(0.5));
}

function spawnFirstProps(world: World): void {
  world.spawnMany(4, () => [Prop, at(place(world, world.random, 1)), someParts(world.random)]);
}

const pickProp = (world: World, random: GameRandom) => pick(world, random, world.query(Prop));

export const entities: Exercise = {
  install(game) {
    game.register({ Memory })
      .observe(Marked, { onRemove: (world, entity) => remember(world, entity) })
      .observe(Beacon, { onRemove: (world, entity) => remember(world, -entity) })
      .observe(Memory, {
        onRemove(world, _entity, { seen, seenAt }) {
          count(world, "an observer reads a Set and a Map");
          remember(world, ...seen, ...seenAt.keys());
        },
      })
      .onReparent((world, child) => remember(world, child))
      .addSystem(Schedules.startup, spawnFirstProps);
  },
  acts: {
    "spawn a prop"(world, random) {
      if (living(world, world.query(Prop)).length >= MOST) return false;
      const other = pick(world, random, world.query(Transform));
      const options = random.pick([{}, { parent: other }, { ownedBy: other }]);
      const position = "parent" in options ? vector(random, 1) : place(world, random, 1);
      const lifetime = random.chance(0.3) ? [despawnAfter(random.next())] : [];
      world.spawn([Prop, at(position), someParts(random), lifetime], options);
    },
    "despawn a prop"(world, random) {
      const prop = pickProp(world, random);
      return prop !== undefined && world.despawn(prop);
    },
    "add components"(world, random) {
      const prop = pickProp(world, random);
      // Few durations, so that several timers end in one tick.
      const options = random.pick([{}, { removeAfter: 0.1 }, { removeAfter: 0.25 }]);
      return prop !== undefined && world.add(prop, someParts(random), options);
    },
    "remove a component"(world, random) {
      const prop = pickProp(world, random);
      const type = random.pick([Marked, Link, Beacon, WorldTransform, Static, Memory]);
      return prop !== undefined && world.remove(prop, type);
    },
    "reparent a prop"(world, random) {
      const prop = pickProp(world, random);
      const parent = random.chance(0.8) ? pick(world, random, world.query(Transform)) : undefined;
      if (prop === undefined || wouldCycle(world, prop, parent)) return false;
      world.setParent(prop, parent);
    },
    "move a prop"(world, random) {
      const prop = pickProp(world, random);
      if (prop === undefined) return false;
      world.get(prop, Transform).yaw += random.range(-1, 1);
      markMoved(world, prop);
    },
    "reorder a Set and a Map"(world, random) {
      const holder = pick(world, random, world.query(Memory));
      if (holder === undefined) return false;
      const { seen, seenAt } = world.get(holder, Memory);
      for (let round = 0; round < 3; round++) {
        const other = pickProp(world, random)!;
        if (!seen.delete(other)) seen.add(other);
        seenAt.delete(other);
        seenAt.set(other, world.tick);
      }
    },
  },
  outcomes: ["an observer reads a Set and a Map"],
};
