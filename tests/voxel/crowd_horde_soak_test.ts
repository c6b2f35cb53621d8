/** Hordes at corners, pits and walls. */
import { assert, assertEquals } from "@std/assert";
import { Field, FLOOR } from "../../voxel/crowd/fixtures.ts";

Deno.test("the wider a gap beside a corner is, the more agents pass it in a second", () => {
  for (const thickness of [1, 5]) {
    const [door, narrow, wide] = [1, 3, 8].map((width) => {
      const field = new Field({ chunks: 4 });
      field.wall(25, 0, 25 + thickness, 64);
      field.wall(25, 32, 25 + thickness, 32 + width, 3, "empty");
      const agents = field.spawnGroup(200, 10, 14, { target: field.marker(55, 15) });
      const [before, after] = [480, 300].map((ticks) => {
        field.game.step(ticks);
        return agents.filter((agent) => field.at(agent)[0] > 26).length;
      });
      return (after - before) / 5;
    });
    assert(door > 2.5 && narrow > 2 * door && wide > 1.3 * narrow, `${[door, narrow, wide]}`);
  }
});

Deno.test("agents queue at the rim of a full pit, and go in as it empties", () => {
  for (const [side, depth, options] of [[3, 3, {}], [1, 3, {}], [3, 1, { height: 0.5 }]] as const) {
    const field = new Field();
    field.blocks.fillBox([16, FLOOR - depth, 16], [16 + side, FLOOR, 16 + side], "empty");
    const target = field.marker(16 + side / 2, 16 + side / 2, FLOOR - depth);
    let agents = field.spawnGroup(100, 4, 12, { target, ...options });
    for (let round = 0; round < 2; round++) {
      field.game.step(600);
      const inside = agents.filter((agent) => field.at(agent)[1] < FLOOR);
      assert(inside.length > 0);
      for (const one of inside) {
        assert(inside.every((other) => one === other || field.distance(one, other) > 0.45));
      }
      for (const agent of inside) field.world.despawn(agent);
      agents = agents.filter((agent) => !inside.includes(agent));
    }
  }
});

Deno.test("a horde spreads round a hut, names its walls, and goes on alike after a load", () => {
  const field = new Field({ chunks: 4 });
  field.hut(29, 29, 7);
  const target = field.marker(33.5, 32.5);
  const agents = [[16, 16], [42, 16], [16, 42], [42, 42]]
    .flatMap(([x, z]) => field.spawnGroup(49, x, z, { target }));
  field.game.step(420);
  const loaded = new Field({ chunks: 4 });
  loaded.game.load(field.game.save());
  for (const { game } of [field, loaded]) game.step(1200);
  assertEquals(loaded.game.digest(), field.game.digest());

  const sides = [0, 0, 0, 0];
  for (const agent of agents) {
    const [x, , z] = field.at(agent);
    const [far, near] = [Math.abs(x - 32.5), Math.abs(z - 32.5)].sort((a, b) => b - a);
    assertEquals(field.agent(agent).status, "blocked");
    if (far > 4 || near > 3.5) continue;
    sides[Math.abs(x - 32.5) === far ? +(x > 32.5) : 2 + +(z > 32.5)]++;
    assert(field.blocks.isSolid(...field.agent(agent).obstacle!));
  }
  assert(sides.every((count) => count >= 5), `${sides}`);
});
