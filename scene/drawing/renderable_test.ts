import { assertEquals, assertThrows } from "@std/assert";
import { Game, prefab } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { assetKey } from "./asset_key.ts";
import { CullState } from "./cull_state.ts";
import { Renderable } from "./renderable.ts";

Deno.test("from turns names into keys, and corners into a centre and half extents", () => {
  const { world } = Game.boot();
  const crate = world.spawn([Renderable.from({
    mesh: "crate",
    material: "wood",
    color: 0x804020,
    bounds: { min: [-1, 0, 2], max: [1, 4, 2] },
    layers: 1 << 31,
    visible: false,
  })]);
  assertEquals(world.copy(crate, Renderable), {
    mesh: assetKey("crate"),
    material: assetKey("wood"),
    color: 0x804020,
    ...{ centerX: 0, centerY: 2, centerZ: 2, halfX: 1, halfY: 2, halfZ: 0 },
    layers: 0x8000_0000,
    visible: false,
  });
});

Deno.test("from has the defaults of the columns, which fit in a prefab with CullState", () => {
  const Prop = prefab("Prop", Transform, Renderable, CullState);
  const { world } = Game.boot();
  const plain = world.copy(world.spawn([Prop]), Renderable);
  assertEquals(world.copy(world.spawn([Renderable.from({})]), Renderable), plain);
  assertEquals([plain.halfX, plain.color, plain.layers, plain.visible], [0.5, 0xffffff, 1, true]);
});

Deno.test("from refuses what could not be drawn", () => {
  const mistakes: [object, string][] = [
    [{ colour: 1 }, 'there is no option "colour"'],
    [{ mesh: "" }, "mesh must be a non-empty string"],
    [{ material: 3 }, "material must be a non-empty string"],
    [{ color: 0x1000000 }, "color must be"],
    [{ color: "red" }, "color must be"],
    [{ layers: 0.5 }, "layers must be"],
    [{ visible: 1 }, "visible must be"],
    [{ bounds: null }, "bounds must be { min, max }"],
    [{ bounds: { min: [0, NaN, 0], max: [1, 1, 1] } }, "bounds.min[1] must be"],
    [{ bounds: { min: [0, 0, 2], max: [1, 1, 1] } }, "bounds.max[2] must be at least"],
  ];
  for (const [options, cause] of mistakes) {
    assertThrows(() => Renderable.from(options), Error, `Cannot make a Renderable: ${cause}`);
  }
});
