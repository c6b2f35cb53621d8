import { type Entity, type Feature, Schedules } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { VoxelWorld } from "../mod.ts";
import { Field, FLOOR } from "./fixtures.ts";
import { AgentBlocked } from "./mod.ts";

/** Removes each obstacle at once, which leaves the agent no time to move between two. */
const installDigging: Feature = (game) =>
  game.addSystem(Schedules.fixedUpdate, (world) => {
    for (const { obstacle } of world.events(AgentBlocked)) {
      if (obstacle) world.resource(VoxelWorld).edit(...obstacle, "empty");
    }
  }, { name: "dig" });

function digTo(field: Field, digger: Entity, target: Entity): void {
  field.runUntil("arrived", [digger], 900);
  assert(Math.abs(field.at(digger)[1] - field.at(target)[1]) <= 2);
}

Deno.test("a digger cuts steps up to a target, and keeps the floor under that", () => {
  for (const [x, height, radius] of [[14.5, 3, 0.3], [9.5, 8, 0.3], [14.5, 3, 0.8]]) {
    const field = new Field({ chunks: 1, features: [installDigging] });
    field.wall(8, 0, 16, 16, height);
    const target = field.marker(x, 8.5, FLOOR + height);
    digTo(field, field.spawn(5, 8.5, { target, radius, speed: 6 }), target);
    assert(field.blocks.isSolid(Math.floor(x), FLOOR + height - 1, 8));
  }
});

Deno.test("a digger climbs from a cave right under its target, and digs down to one", () => {
  for (const [from, to] of [[FLOOR, FLOOR + 9], [FLOOR + 9, FLOOR]]) {
    const field = new Field({ chunks: 1, features: [installDigging] });
    field.wall(0, 0, 16, 16, 9);
    field.wall(8, 8, 9, 9, 2, "empty");
    const target = field.marker(8.5, 8.5, to);
    digTo(field, field.spawn(8.5, 8.5, { target, speed: 6 }, from), target);
  }
});

Deno.test("a digger lowers the edge of a cliff that is too high to drop from", () => {
  const field = new Field({ chunks: 1, features: [installDigging] });
  field.wall(0, 0, 6, 16, 6);
  const target = field.marker(14.5, 8.5);
  digTo(field, field.spawn(3, 8.5, { target, speed: 6 }, FLOOR + 6), target);
});

Deno.test("a thin block is an obstacle wherever it is in its cell", () => {
  for (const facing of ["north", "east", "south", "west"] as const) {
    const field = new Field({ chunks: 1 });
    field.wall(8, 0, 9, 16);
    field.blocks.fillBox([8, FLOOR, 5], [9, FLOOR + 2, 6], "door", { facing });
    const walker = field.spawn(6, 5.5, { target: field.marker(12.5, 5.5) });
    field.runUntil("blocked", [walker], 120);
    assertEquals(field.agent(walker).obstacle, [8, FLOOR + 1, 5]);
  }
});
