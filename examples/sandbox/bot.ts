import { every, type Feature, Schedules, type Vec3, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { raycast, VoxelWorld } from "@basalt/voxel";
import { Build, Dig } from "./events.ts";
import { EYE_HEIGHT, Figure } from "./figure.ts";
import { Action, Sets } from "./shared.ts";

const THINK_SECONDS = 0.25;
/** How far away it can dig or build, in metres. */
const REACH = 6;
const BUILDING_MATERIALS: readonly string[] = ["stone", "dirt", "wood"];

/** Plays a seat through its actions, and sends commands that get in the way of the others. */
export function installBot(seat: number): Feature {
  return (game) => {
    game
      .addSystem(Schedules.fixedUpdate, meddle, {
        inSet: Sets.planning,
        runIf: every(THINK_SECONDS, { keepEvents: false }),
        reads: [VoxelWorld, Figure, Transform],
        writes: [Dig, Build],
      })
      .addSystem(Schedules.fixedUpdate, (world) => roam(world, seat), {
        name: "roam",
        inSet: Sets.planning,
        after: meddle,
        runIf: every(THINK_SECONDS, { keepEvents: false }),
      });
  };
}

/** Digs or builds on the ground near a random figure, so that its path is disturbed. */
function meddle(world: World): void {
  const { random } = world;
  const figures = world.query(Figure, Transform).entities();
  if (figures.length === 0) return;
  const { x, y, z } = world.get(random.pick(figures), Transform);
  const gaze: Vec3 = [random.range(-1, 1), random.range(-1, -0.1), random.range(-1, 1)];
  const hit = raycast(world.resource(VoxelWorld), [x, y + EYE_HEIGHT, z], gaze, REACH);
  if (hit === undefined) return;
  const { voxel, normal } = hit;
  const inFront: Vec3 = [voxel[0] + normal[0], voxel[1] + normal[1], voxel[2] + normal[2]];
  world.emit(
    random.chance(0.5) ? new Dig(voxel) : new Build(inFront, random.pick(BUILDING_MATERIALS)),
  );
}

/** Has a seat's player run about, jumping, digging and building as it goes. */
function roam(world: World, seat: number): void {
  const { random } = world;
  const axes = world.axes(Action, seat);
  const buttons = world.buttons(Action, seat);
  axes.setValue("moveZ", -1);
  axes.addDelta("lookX", random.range(-0.8, 0.8));
  axes.addDelta("lookY", random.range(-0.2, 0.2));
  buttons.tap(random.pick(["jump", "jump", "jump", "dig", "build", "drop", "next"] as const));
}
