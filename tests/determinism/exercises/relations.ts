/** Relations of each kind, between any two entities that have a place. */
import { type Entity, type GameRandom, relation, Schedules, tag, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { living, pick } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const MOST = 12;
const Watcher = tag("Watcher");
const Aims = relation("Aims", { exclusive: true });
const Knows = relation("Knows");
export const Serves = relation("Serves", { onTargetDespawn: "despawn" });
const RELATIONS = [Aims, Knows, Serves];

const pickWatcher = (world: World, random: GameRandom) => pick(world, random, world.query(Watcher));

function pickTarget(world: World, random: GameRandom): Entity | undefined {
  return pick(world, random, world.query(random.chance(0.7) ? Watcher : Transform));
}

function spawnFirstWatchers(world: World): void {
  const watchers = world.spawnMany(5, () => [Watcher]);
  for (const watcher of watchers) {
    world.add(
      watcher,
      [Aims, Knows, Knows, Serves].map((type) => type(world.random.pick(watchers))),
    );
  }
}

function readPairs(world: World): void {
  for (const watcher of world.query(Watcher).entities()) {
    for (const type of RELATIONS) {
      const sources = world.sourcesOf(watcher, type);
      if (sources.length > 1) count(world, "a target has several sources");
      remember(world, ...sources, ...world.targetsOf(watcher, type));
    }
  }
}

export const relations: Exercise = {
  install(game) {
    game.register({ Aims, Knows, Serves })
      .observe(Knows, {
        onAdd: (world, source, target) => remember(world, source, target),
        onRemove(world, source, target) {
          if (!world.isAlive(target) && world.isAlive(source)) count(world, "a target is lost");
          remember(world, -source, target);
        },
      })
      .observe(Watcher, {
        onRemove(world, watcher) {
          const masters = world.targetsOf(watcher, Serves).filter((master) => master !== watcher);
          if (masters.some((each) => !world.isAlive(each))) count(world, "a source goes too");
          remember(world, watcher);
        },
      })
      .addSystem(Schedules.startup, spawnFirstWatchers)
      .addSystem(Schedules.postPhysics, readPairs);
  },
  acts: {
    "spawn a source"(world, random) {
      const target = pickTarget(world, random);
      if (target === undefined || living(world, world.query(Watcher)).length >= MOST) return false;
      world.spawn([Watcher, Knows(target), random.pick(RELATIONS)(target)]);
    },
    "add a pair"(world, random) {
      const source = pickWatcher(world, random);
      const target = pickTarget(world, random);
      const type = random.pick(RELATIONS);
      if (source === undefined || target === undefined) return false;
      world.add(
        source,
        type(target),
        type.exclusive ? random.pick([{}, { removeAfter: 0.1 }]) : {},
      );
    },
    "remove pairs"(world, random) {
      const type = random.pick(RELATIONS);
      const source = pick(world, random, world.query(type));
      if (source === undefined) return false;
      const pair = type(random.pick(world.targetsOf(source, type)));
      world.remove(source, random.chance(0.7) ? pair : type);
    },
    "despawn a target"(world, random) {
      const watcher = pickWatcher(world, random);
      return watcher !== undefined && world.despawn(watcher);
    },
  },
  outcomes: ["a target has several sources", "a target is lost", "a source goes too"],
};
