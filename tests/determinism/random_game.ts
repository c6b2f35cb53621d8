/**
 * A game that uses every feature of the simulation at once. Its systems make random acts before and
 * after physics, and its host makes more between steps.
 *
 * @module
 */
import { type Feature, type GameBuilder, GameRandom, Schedules, type World } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { installPhysics, loadRapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { installMovement } from "@basalt/scene";
import { installVoxelNavigation, installVoxels } from "@basalt/voxel";
import { Spread } from "./choices.ts";
import type { Act } from "./exercise.ts";
import { bodies } from "./exercises/bodies.ts";
import { changes } from "./exercises/changes.ts";
import { characters } from "./exercises/characters.ts";
import { crowds } from "./exercises/crowds.ts";
import { culling } from "./exercises/culling.ts";
import { entities } from "./exercises/entities.ts";
import { input } from "./exercises/input.ts";
import { joints } from "./exercises/joints.ts";
import { neighbours } from "./exercises/neighbours.ts";
import { paths } from "./exercises/paths.ts";
import { queries } from "./exercises/queries.ts";
import { relations } from "./exercises/relations.ts";
import { timing } from "./exercises/timing.ts";
import { voxels } from "./exercises/voxels.ts";
import { water } from "./exercises/water.ts";
import { count, Tally } from "./tally.ts";
import { makeBlocks, WorldKind } from "./terraces.ts";

const EXERCISES = [
  entities,
  timing,
  changes,
  relations,
  input,
  culling,
  voxels,
  water,
  bodies,
  joints,
  characters,
  paths,
  queries,
  crowds,
  neighbours,
];
const ACTS: Record<string, Act> = Object.assign({}, ...EXERCISES.map(({ acts }) => acts));
const ACTORS = ["a system", "the host"] as const;
const GROUNDS = ["the ground is boxes", "the ground is smooth"];
const WORLDS = ["the world is bounded", "the world is endless"];

/** Everything that a few seeds together must have in their tallies. */
export const EXPECTED: readonly string[] = [
  ...GROUNDS,
  ...WORLDS,
  ...EXERCISES.flatMap(({ outcomes }) => outcomes),
  ...ACTORS.flatMap((actor) => Object.keys(ACTS).map((name) => `${actor}: ${name}`)),
];

/** Acts end at about this tick, so that bodies settle. Some faults show only in when each falls asleep. */
export const LAST_BUSY_TICK = 50;

const rapier = await loadRapier();

/**
 * Deals acts to a seed: half from all of them, and half from one exercise, whose faults the others
 * could hide. Each seed goes on where the last left off, so a few seeds are sure to try every act.
 */
export function dealActs(seed: number, pairs: number): string[] {
  const groups = EXERCISES.map(({ acts }) => Object.keys(acts)).filter(({ length }) => length > 0);
  const deal = (names: readonly string[], round: number) =>
    Array.from({ length: pairs }, (_, index) => names[(round * pairs + index) % names.length]);
  return [
    ...deal(Object.keys(ACTS), seed),
    ...deal(groups[seed % groups.length], Math.floor(seed / groups.length)),
  ];
}

export function act(
  world: World,
  random: GameRandom,
  actor: typeof ACTORS[number],
  name: string,
): void {
  if (ACTS[name](world, random) !== false) count(world, `${actor}: ${name}`);
}

/** `cachedColumns` is for an endless world, and must change nothing. */
export function featuresOf(seed: number, cachedColumns?: number): Feature[] {
  const random = new GameRandom(`setting ${seed}`);
  const smooth = random.chance(0.15);
  const spread = random.pick([0.8, 0.8, 2, 5]);
  const isEndless = random.chance(0.4);
  // Quick, and often with more to do than a step may.
  const flow = { everyTicks: random.pick([1, 3]), maxChanges: random.pick([16, 2048]) };
  // Two slots for each tick. One act to a run of a system, so that each sees the last one's changes.
  const acts = dealActs(seed, 12);
  const slots = random.shuffle(
    Array.from({ length: 2 * LAST_BUSY_TICK }, (_, index) => acts.at(index)),
  );

  function actInSlot(world: World, slot: number): void {
    const name = slots.at(2 * (world.tick - 1) + slot);
    if (name) act(world, world.random, "a system", name);
  }

  function installExercises(game: GameBuilder): void {
    game.register({ Spread, Tally });
    game.world.insert(new Spread(spread));
    game.world.insert(new Tally());
    count(game.world, GROUNDS[Number(smooth)]);
    count(game.world, WORLDS[Number(isEndless)]);
    for (const { install } of EXERCISES) install?.(game);
    game.addSystem(Schedules.fixedUpdate, (world) => actInSlot(world, 0), { name: "actFirst" })
      .addSystem(Schedules.postPhysics, (world) => actInSlot(world, 1), { name: "actLast" });
  }

  return [
    installMovement(),
    installCulling(),
    ({ world }) => world.insert(new WorldKind(isEndless, cachedColumns)),
    installVoxels((world) => makeBlocks(world, world.random), { flow }),
    installVoxelNavigation(),
    installPhysics({ rapier }),
    installVoxelCollision({ smooth }),
    installExercises,
  ];
}
