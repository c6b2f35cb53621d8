/** Characters that walk, jump, turn, ride a deck, are buried and follow paths. */
import {
  despawnAfter,
  type Entity,
  type GameRandom,
  GameTween,
  Schedules,
  tag,
  type Vec3,
  type World,
} from "@basalt/core";
import { Character, Collider, Physics, RigidBody } from "@basalt/physics";
import { followPath } from "@basalt/physics/voxel";
import { CullState, Transform } from "@basalt/scene";
import { type PathPoint, VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import { at, FAR_X, living, pick, place, positionOf, YARD } from "../choices.ts";
import type { Act, Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";
import { fillAround } from "./voxels.ts";

const MOST = 3;
const Walker = tag("Walker");
const Buried = tag("Buried");

/** A kinematic platform that rises, sinks and spins. */
class Deck {
  readonly height = new GameTween(YARD.y + 2, YARD.y + 3.5, 0.8, { easing: "smoothstep" });
}

class Route {
  constructor(readonly path: PathPoint[]) {}
}

function spawnWalker(world: World, random: GameRandom, position: Vec3): void {
  const character = new Character({ stepHeight: random.pick([0.35, 1.05]) });
  const walker = world.spawn([Walker, at(position), character, CullState]);
  if (random.chance(0.5)) return;
  const shield = Collider.box(0.6, 0.6, 0.2, { sensor: random.chance(0.3) });
  world.spawn([at([0, 1, -0.6]), shield], { parent: walker });
}

function spawnDeckAndWalker(world: World): void {
  const { random } = world;
  const [x, y, z] = [YARD.x + 3, YARD.y + 2, YARD.z];
  world.spawn([new Deck(), at([x, y, z]), RigidBody.kinematic(), Collider.box(3, 0.2, 3)]);
  spawnWalker(world, random, random.chance(0.3) ? [x + 1, y + 0.15, z] : place(world, random, 0.1));
}

function moveDeck(world: World): void {
  world.query(Deck, Transform).each((_entity, { height }, transform) => {
    if (height.tick(world.dt)) height.reverse();
    transform.y = height.value;
    transform.yaw += world.dt;
  });
}

function followRoutes(world: World): void {
  world.query(Route).each((walker, { path }) => {
    if (!followPath(world, walker, path, 5)) return;
    count(world, "a path is followed to its end");
    world.remove(walker, Route);
  });
}

function watchWalkers(world: World): void {
  const deck = world.query(Deck).single();
  world.query(Character).having(Walker).each((walker, { ground, bumps, isCrushed }) => {
    remember(world, ...bumps, Number(isCrushed));
    if (isCrushed) count(world, "a character is crushed");
    if (bumps.length > 0) count(world, "a character bumps into something");
    if (ground === deck) {
      count(
        world,
        world.parentOf(walker) === deck ? "a character rides its parent" : "a character rides",
      );
    }
    if (world.has(walker, Buried) && !isInBlock(world, walker)) {
      count(world, "a buried character gets out");
      world.remove(walker, Buried);
    }
    if (positionOf(world, walker)[1] < 0) world.despawn(walker);
  });
}

function isInBlock(world: World, walker: Entity): boolean {
  const [x, y, z] = positionOf(world, walker);
  return world.resource(VoxelWorld).isSolid(Math.floor(x), Math.floor(y + 0.5), Math.floor(z));
}

function onWalker(change: (world: World, random: GameRandom, walker: Entity) => false | void): Act {
  return (world, random) => {
    const walker = pick(world, random, world.query(Walker));
    return walker !== undefined && change(world, random, walker);
  };
}

function stop(world: World, walker: Entity): void {
  world.get(walker, Character).walk(0, 0);
  world.remove(walker, Route);
}

export const characters: Exercise = {
  install(game) {
    game.register({ Deck, Route })
      .addSystem(Schedules.startup, spawnDeckAndWalker)
      .addSystem(Schedules.fixedUpdate, moveDeck)
      .addSystem(Schedules.fixedUpdate, followRoutes)
      .addSystem(Schedules.postPhysics, watchWalkers);
  },
  acts: {
    "spawn a character"(world, random) {
      return living(world, world.query(Walker)).length < MOST &&
        spawnWalker(world, random, place(world, random, 0.1));
    },
    "replace a character": onWalker((world, random, walker) => {
      world.despawn(walker);
      spawnWalker(world, random, place(world, random, 0.1));
    }),
    "walk": onWalker((world, random, walker) => {
      const [x, , z] = positionOf(world, walker);
      const [toX, , toZ] = place(world, random, 0);
      const limit = (speed: number) => Math.max(-5, Math.min(5, speed));
      world.get(walker, Character).walk(limit(toX - x), limit(toZ - z));
    }),
    "jump or launch": onWalker((world, random, walker) => {
      const character = world.get(walker, Character);
      if (character.jump()) count(world, "a character jumps");
      else character.launch(random.range(-6, 3));
    }),
    "turn a character": onWalker((world, random, walker) => {
      world.get(walker, Transform).yaw += random.range(-2, 2);
    }),
    "drop a character on a body": onWalker((world, random, walker) => {
      const body = pick(
        world,
        random,
        random.chance(0.5) ? world.query(Deck) : world.query(RigidBody),
      );
      const [x, y, z] = positionOf(world, body!);
      stop(world, walker);
      world.resource(Physics).teleport(walker, [x, y + 0.6, z]);
    }),
    "parent a character to the deck": onWalker((world, random, walker) => {
      stop(world, walker);
      Object.assign(world.get(walker, Transform), { x: random.range(-1, 1), y: 0.15, z: 0 });
      world.setParent(walker, world.query(Deck).single());
    }),
    "write a character's Transform": onWalker((world, random, walker) => {
      const [x, y, z] = place(world, random, 0.1);
      Object.assign(world.get(walker, Transform), { x, y, z });
      world.setParent(walker, undefined);
    }),
    "bury a character": onWalker((world, random, walker) => {
      const [x, y, z] = positionOf(world, walker);
      fillAround(world, [x, y + random.pick([0.5, 1.7]), z], random.pick([0, 0, 1]));
      if (isInBlock(world, walker)) world.add(walker, Buried);
    }),
    "wall a character in": onWalker((world, _random, walker) => {
      // Further from both the surface and the underside than a character looks for room.
      world.resource(Physics).teleport(walker, [FAR_X + 10, 7.5, YARD.z]);
    }),
    // Away from the pile, which mostly blocks the others' paths.
    "send out a scout"(world, random) {
      const navigation = world.resource(VoxelNavigation);
      const [x, z] = [YARD.x + random.range(-7, 5), YARD.z - 6];
      const path = navigation.findPath([x, YARD.y + 2, z], [x + 2, YARD.y + 2, z - 1]);
      if (!path) return false;
      world.spawn([
        at([path[0].x, path[0].y, path[0].z]),
        new Character(),
        new Route(path),
        despawnAfter(0.8),
      ]);
    },
    "plan a path": onWalker((world, random, walker) => {
      const from = positionOf(world, walker);
      const to: Vec3 = [from[0] + random.range(-2, 2), YARD.y + 2, from[2] + random.range(-2, 2)];
      const path = world.resource(VoxelNavigation).findPath(from, to, { partial: true });
      return path !== undefined && world.add(walker, new Route(path));
    }),
  },
  outcomes: [
    "a character bumps into something",
    "a character jumps",
    "a character rides",
    "a character rides its parent",
    "a character is crushed",
    "a buried character gets out",
    "a path is followed to its end",
  ],
};
