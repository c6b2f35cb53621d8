/** Scenes in which characters on paths meet, for the tests of giving way. */
import { type Entity, type GameBuilder, Schedules, type Vec3, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import {
  installVoxelNavigation,
  installVoxels,
  type PathPoint,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";
import { Scene } from "../fixtures_test.ts";
import { Character } from "../mod.ts";
import { materials } from "./fixtures_test.ts";
import { followPath, installVoxelCollision } from "./mod.ts";

export const FLOOR = 4;

export class Trip {
  isDone = false;
  constructor(public path: PathPoint[], readonly goal: Vec3, readonly speed: number) {}
}

export interface TrafficOptions {
  /** Every so many ticks each character finds a new path. */
  readonly replanTicks?: number;
  /** Whether `followPath` is no longer called for a character that has arrived. */
  readonly stopsCalling?: boolean;
}

/** Level ground, 48 m square, on which every `Trip` is followed. */
export class TrafficScene extends Scene {
  constructor(build: (blocks: VoxelWorld) => void, options: TrafficOptions = {}) {
    const { replanTicks = Infinity, stopsCalling = false } = options;
    const makeWorld = (): VoxelWorld => {
      const blocks = new VoxelWorld({ chunksX: 3, chunksY: 1, chunksZ: 3, materials });
      blocks.fillBox([0, 0, 0], [48, FLOOR, 48], "stone");
      build(blocks);
      return blocks;
    };
    const travel = (world: World): void =>
      world.query(Trip, Transform, Character).each((entity, trip, at, { isGrounded }) => {
        if (trip.isDone && stopsCalling) return;
        if (!trip.isDone && isGrounded && world.tick % replanTicks === 0) {
          trip.path = world.resource(VoxelNavigation).findPath(at, trip.goal) ?? trip.path;
        }
        trip.isDone = followPath(world, entity, trip.path, trip.speed);
      });
    super([
      installVoxels(makeWorld),
      installVoxelNavigation(),
      installVoxelCollision(),
      (game: GameBuilder) => game.register({ Trip }).addSystem(Schedules.fixedUpdate, travel),
    ]);
  }

  send(from: Vec3, goal: Vec3, speed = 4): Entity {
    const path = this.world.resource(VoxelNavigation).findPath(from, goal)!;
    const { x, y, z } = path[0];
    const { x: endX, y: endY, z: endZ } = path[path.length - 1];
    return this.spawn([x, y, z], new Character(), new Trip(path, [endX, endY, endZ], speed));
  }

  /** Those that have not arrived. */
  travellers(): Entity[] {
    return this.world.query(Trip).entities().filter((entity) => {
      const { isDone, goal } = this.world.get(entity, Trip);
      const [x, , z] = this.positionOf(entity);
      return !isDone || Math.abs(x - goal[0]) + Math.abs(z - goal[2]) > 0.15;
    });
  }

  /** Gives how many seconds it took for all to arrive, or `Infinity` if that is more than `limit`. */
  run(limit: number, afterStep?: () => void): number {
    for (let step = 1; step <= limit * 60; step++) {
      this.game.step();
      afterStep?.();
      if (this.travellers().length === 0) return step / 60;
    }
    return Infinity;
  }
}

/** A wall across the world from x = 24, with a passage 1 m wide at z = 24. */
export function passage(length: number): (blocks: VoxelWorld) => void {
  return (blocks) => {
    blocks.fillBox([24, FLOOR, 0], [24 + length, FLOOR + 4, 48], "stone");
    blocks.fillBox([24, FLOOR, 24], [24 + length, FLOOR + 2, 25], "empty");
  };
}

/** The place of one of a group in rows of five, which starts at `x` and goes on the way of `sign`. */
export function inRows(index: number, x: number, sign: number, spacing: number): Vec3 {
  return [x + sign * spacing * Math.floor(index / 5), FLOOR, 24.5 + spacing * (index % 5 - 2)];
}
