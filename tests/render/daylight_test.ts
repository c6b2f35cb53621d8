import { capture } from "@basalt/backend/testing";
import { type Feature, Game, Schedules, type Vec3, type World } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { installRender, type Pixels, Stage } from "@basalt/render";
import { Daylight, type DaylightOptions, installDaylight } from "@basalt/render/effects";
import * as THREE from "@basalt/render/three";
import { installVoxelRender, VoxelMeshes, type VoxelRenderOptions } from "@basalt/render/voxel";
import { Camera, CullState, Renderable, Transform } from "@basalt/scene";
import { type ColumnGenerator, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";

const SIZE = { width: 96, height: 54 };

function boot(options?: DaylightOptions, ...more: Feature[]): Game {
  return Game.boot({ features: [installRender(), installDaylight(options), ...more], seed: 1 });
}

function look({ world }: Game, [x, y, z]: Vec3, lookAt: Vec3, lens = Camera.perspective()): void {
  for (const old of world.query(Camera).entities()) world.despawn(old);
  world.spawn([Transform.from({ x, y, z, lookAt }), lens], { transient: true });
}

/** The point is from (0, 0) at the top left to (1, 1). */
function colorAt({ width, height, data }: Pixels, x: number, y: number): number[] {
  const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
  return [...data.subarray(at, at + 3)];
}

function brightnessAt(pixels: Pixels, x: number, y: number): number {
  return colorAt(pixels, x, y).reduce((sum, channel) => sum + channel) / 3;
}

/** Where a point of the world is in the shadow map, from -1 to 1. */
function inShadowMap({ world }: Game, point: Vec3): THREE.Vector3 {
  const { light } = world.resource(Daylight);
  world.resource(THREE.Scene).updateMatrixWorld();
  light.shadow.updateMatrices(light);
  return new THREE.Vector3(...point).project(light.shadow.camera);
}

const nothing: ColumnGenerator = { name: "nothing", version: 1, generateColumn() {} };

/** A slab of stone, whose top is at 8. It is listed after the daylight. */
function slab(options: VoxelRenderOptions): Feature[] {
  const materials = new VoxelMaterials([{ name: "water", color: 0x2060e0, fluid: {} }]);
  const terrain = { seed: 1, generator: nothing };
  const blocks = installVoxels(() => {
    const made = VoxelWorld.endless({ chunksY: 1, materials, terrain });
    made.fillBox([-64, 7, -64], [64, 8, 16], "stone");
    return made;
  });
  return [blocks, installVoxelRender(options)];
}

Deno.test("the time follows game time, through a pause, a time scale, a restore and a restart", () => {
  using game = boot({ time: 22, dayLength: 24 });
  const time = () => game.world.resource(Daylight).time;
  game.step(60);
  const snapshot = game.snapshot();
  game.step(120);
  assertAlmostEquals(time(), 1);
  game.world.clock.paused = true;
  game.frame(0.05);
  assertAlmostEquals(time(), 1);
  game.restore(snapshot);
  assertAlmostEquals(time(), 23);
  game.world.resource(Daylight).time = -3;
  game.world.clock.timeScale = 2;
  game.frame(0.025);
  assertAlmostEquals(time(), 21.05);
  game.restart();
  assertEquals(time(), 22);
});

Deno.test("rules can own the time: a load shows it at once, and no digest changes", async () => {
  class Calendar {
    hours = 12;
  }
  const rules: Feature = (game) => {
    game.register({ Calendar }).world.insert(new Calendar());
    game.addSystem(Schedules.fixedUpdate, (world) => void (world.resource(Calendar).hours += 1));
  };
  const time = (world: World) => world.resource(Calendar).hours;
  using played = boot({ time }, rules);
  using loaded = boot({ time }, rules);
  using headless = Game.boot({ features: [rules], seed: 1 });
  look(played, [0, 2, 0], [0, 3, -5]);
  played.step(12);
  headless.step(12);
  await capture(played, SIZE);
  assertEquals(played.digest(), headless.digest());

  loaded.load(played.save());
  const lightOf = ({ world }: Game) => world.resource(Daylight).light;
  assertEquals(lightOf(loaded).color, lightOf(played).color);
  assert(lightOf(loaded).intensity < 1);
  assertThrows(() => loaded.world.resource(Daylight).time = 3, Error, "comes from a function");
});

Deno.test("noon is blue, the sun rises in the east and sets in the west, and night has a moon and stars", async () => {
  using game = boot({ noonSun: [0, 1, 1] });
  function pictureAt(time: number, lookAt: Vec3, size = SIZE): Promise<Pixels> {
    game.world.resource(Daylight).time = time;
    look(game, [0, 0, 0], lookAt);
    return capture(game, size);
  }
  const [red, , blue] = colorAt(await pictureAt(12, [0, 1, -2]), 0.5, 0.5);
  assert(blue > red + 80);
  for (const [time, x] of [[6.5, 1], [17.5, -1]]) {
    const pixels = await pictureAt(time, [x, 0.093, 0.093]);
    assert(brightnessAt(pixels, 0.5, 0.5) > 240, `no sun at ${time}`);
    const [red, , blue] = colorAt(pixels, 0.1, 0.58);
    assert(red > blue + 20, `the horizon is not warm at ${time}`);
  }
  assert(brightnessAt(await pictureAt(0, [0, 1, 1]), 0.5, 0.5) > 200, "no moon at midnight");
  const { data } = await pictureAt(0, [0, 1, -1], { width: 320, height: 180 });
  const stars = data.filter((value, at) => at % 4 === 0 && value > 90).length;
  assert(stars > 10 && stars < 300, `${stars} pixels of stars`);
  const below = await pictureAt(0, [0, -1, -1], { width: 320, height: 180 });
  assertEquals(below.data.filter((value, at) => at % 4 === 0 && value > 90).length, 0);
});

Deno.test("the light never jumps, and never comes from below", () => {
  using game = boot();
  const daylight = game.world.resource(Daylight);
  const { light } = daylight;
  look(game, [0, 2, 0], [0, 2, -5]);
  let previous: THREE.Vector3 | undefined;
  for (let minute = 0; minute <= 24 * 60; minute += 3) {
    daylight.time = minute / 60;
    game.present();
    const towards = light.position.clone().sub(light.target.position).setLength(light.intensity);
    assert(towards.y >= 0);
    assert(towards.distanceTo(previous ?? towards) < 0.4, `at minute ${minute}`);
    previous = towards;
  }
});

Deno.test("every kind of camera sees a shadow, even of a culled entity, and 1,000 km out", async () => {
  const views = [
    { eye: [0, 1.6, 6], lens: Camera.perspective() },
    { eye: [0, 300, 300], lens: Camera.perspective({ fov: 0.05 }) },
    { eye: [200, 200, 200], lens: Camera.orthographic({ viewHeight: 12 }) },
  ];
  for (const { eye, lens } of views) {
    for (const out of [0, 1e6]) {
      const brightness = [];
      for (const shadowSize of [256, 0]) {
        using game = boot({ noonSun: [0, 1, 0], shadowSize }, installCulling());
        const { world } = game;
        world.spawn([Transform.from({ x: out, scale: 40 }), Renderable.from({ mesh: "plane" })]);
        const roof = Transform.from({ x: out, y: 40, scale: [5, 1, 5] });
        world.spawn([roof, Renderable.from({ mesh: "box" }), CullState]);
        look(game, [out + eye[0], eye[1], eye[2]], [out, 0, 0], lens);
        brightness.push(brightnessAt(await capture(game, SIZE), 0.5, 0.5));
      }
      assert(brightness[0] < brightness[1] - 40, `${brightness} from ${eye}, ${out} m out`);
    }
  }
});

Deno.test("shadow texels stay where they are as the camera moves and turns, and turn slowly with the sun", () => {
  for (const out of [0, 1e6]) {
    using game = boot({ time: 9 });
    const texelOf = () => inShadowMap(game, [out, 0, out]).multiplyScalar(512);
    const slipSince = (before: THREE.Vector3): number => {
      const { x, y } = texelOf().sub(before);
      return Math.hypot(x - Math.round(x), y - Math.round(y));
    };
    look(game, [out, 1.6, out], [out, 1, out - 1]);
    game.present();
    const first = texelOf();
    for (let step = 1; step < 20; step++) {
      const x = out + 0.37 * step;
      look(game, [x, 1.6 + step % 2, out], [x + Math.sin(step), 1, out + Math.cos(step)]);
      game.present();
      assert(slipSince(first) < 1e-3, `step ${step}, ${out} m out`);
    }
    assert(texelOf().distanceTo(first) > 10, "the shadow did not follow");
    for (let step = 0; step < 10; step++) {
      const before = texelOf();
      game.world.resource(Daylight).time += 0.0003;
      game.present();
      assert(slipSince(before) < 0.1, `the texels raced, ${out} m out`);
    }
  }
});

Deno.test("a small field is covered whole, and on high ground the shadow stays at the camera", () => {
  using fenced = boot({ field: { min: [90, 0, -10], max: [110, 4, 10] } });
  look(fenced, [100, 30, 40], [100, 0, 0]);
  fenced.present();
  const corners = [90, 110].flatMap((x) =>
    [0, 4].flatMap((y) => [-10, 10].map((z) => inShadowMap(fenced, [x, y, z])))
  );
  assertAlmostEquals(Math.max(...corners.map(({ x }) => Math.abs(x))), 1);
  assertAlmostEquals(Math.max(...corners.map(({ y }) => Math.abs(y))), 1);

  using hilly = boot({ groundHeight: (_world, x) => x, shadowRadius: 10 });
  look(hilly, [500, 502, 0], [500, 502, -1]);
  hilly.present();
  assert(inShadowMap(hilly, [500, 500, -3]).toArray().every((value) => Math.abs(value) < 1));
});

Deno.test("the sky hides nothing and cannot be picked, and colours and fog can be changed", async () => {
  using game = boot({ colors: { day: { sky: [[0, 0x102030]] } }, fog: false });
  const { world } = game;
  const redBox = Renderable.from({ mesh: "box", material: "unlit", color: 0xff0000 });
  const far = world.spawn([Transform.from({ z: -99.5, scale: [20, 20, 0.1] }), redBox]);
  for (
    const lens of [
      Camera.perspective({ far: 100 }),
      Camera.orthographic({ far: 100, viewHeight: 60 }),
    ]
  ) {
    look(game, [0, 0, 0], [0, 0, -1], lens);
    const pixels = await capture(game, SIZE);
    assertEquals(colorAt(pixels, 0.5, 0.5), [255, 0, 0]);
    assertEquals(colorAt(pixels, 0.01, 0.01), [0x10, 0x20, 0x30]);
    assertEquals(world.resource(Stage).pick(0.5, 0.5)?.entity, far);
  }
  world.resource(Daylight).fog = { near: 10, far: 50 };
  assertEquals(colorAt(await capture(game, SIZE), 0.5, 0.5), [0x10, 0x20, 0x30]);
  world.resource(Daylight).fog = false;
  game.present();
  assertEquals(world.resource(THREE.Scene).fog, null);
});

Deno.test("an orthographic camera sees the gradient", async () => {
  using game = boot();
  look(game, [0, 0, 0], [0, 0, -1], Camera.orthographic());
  const pixels = await capture(game, SIZE);
  assert(colorAt(pixels, 0.5, 0.02)[0] < colorAt(pixels, 0.5, 0.5)[0] - 40);
});

Deno.test("fog hides the edge of the blocks, across the whole picture", async () => {
  using game = boot({}, ...slab({ viewDistance: 32 }));
  look(game, [0, 11, 0], [0, 11, -1]);
  /** The largest step in brightness from one row to the next, below the horizon. */
  async function sharpestEdge(): Promise<number> {
    const pixels = await capture(game, { width: 160, height: 90 });
    let sharpest = 0;
    for (const x of [0.01, 0.25, 0.5, 0.99]) {
      for (let row = 45.5; row < 89; row++) {
        const step = brightnessAt(pixels, x, row / 90) - brightnessAt(pixels, x, (row + 1) / 90);
        sharpest = Math.max(sharpest, Math.abs(step));
      }
    }
    return sharpest;
  }
  const fogged = await sharpestEdge();
  game.world.resource(Daylight).fog = false;
  const bare = await sharpestEdge();
  assert(fogged < bare / 3, `${fogged} against ${bare}`);
});

Deno.test("the time lights blocks, the night is playable, and a fluid has its own fog", async () => {
  using game = boot({}, ...slab({ viewDistance: 16, light: true }));
  const { world } = game;
  look(game, [0, 10, 0], [0, 8, -2]);
  const noon = brightnessAt(await capture(game, SIZE), 0.5, 0.5);
  world.resource(Daylight).time = 0;
  const midnight = brightnessAt(await capture(game, SIZE), 0.5, 0.5);
  assertEquals(world.resource(VoxelMeshes).daylight, 0);
  assert(midnight > 35 && midnight < noon / 2, `${midnight} against ${noon}`);

  world.resource(Daylight).time = 12;
  world.resource(VoxelWorld).fillBox([-8, 8, -8], [8, 14, 8], "water");
  const [red, , blue] = colorAt(await capture(game, SIZE), 0.5, 0.5);
  assert(blue > red + 20);
  assertEquals((world.resource(THREE.Scene).fog as THREE.Fog).far, 20);
});

Deno.test("bad input is refused by name, and changes nothing", () => {
  const cases: [object, string][] = [
    [{ hour: 3 }, 'no option "hour"'],
    [{ time: "noon" }, "time must be"],
    [{ dayLength: 0 }, "dayLength must be"],
    [{ time: () => 1, dayLength: 60 }, "left out when time is a function"],
    [{ noonSun: [1, 0, 0] }, "noonSun's y"],
    [{ colors: { noon: {} } }, 'no option "noon"'],
    [{ colors: { day: { light: "red" } } }, "colors.day.light"],
    [{ colors: { dusk: { sky: [[1, 0], [0, 0]] } } }, "each height in colors.dusk.sky"],
    [{ colors: { night: { voxelLight: 2 } } }, "colors.night.voxelLight"],
    [{ fog: { near: 5, far: 5 } }, "fog.far"],
    [{ fog: true }, "fog must be"],
    [{ field: { min: [0, 0, 0], max: [0, 1, 1] } }, "field.max"],
    [{ shadowSize: 1e6 }, "shadowSize"],
    [{ shadowRadius: -1 }, "shadowRadius"],
    [{ groundHeight: NaN }, "groundHeight"],
  ];
  for (const [options, cause] of cases) assertThrows(() => installDaylight(options), Error, cause);
  assertThrows(() => Game.boot({ features: [installDaylight()] }), Error, "needs installRender()");
  assertThrows(() => boot({}, installDaylight({ time: 3 })), Error, "twice");
  assertThrows(() => boot({ time: () => NaN }).step(), Error, "the time function");

  using game = boot({ time: 9 }, installDaylight({ time: 9 }));
  const daylight = game.world.resource(Daylight);
  assertThrows(() => daylight.time = NaN, Error, "time must be");
  assertThrows(() => daylight.fog = { near: 2, far: 1 }, Error, "fog.far");
  assertEquals([daylight.time, daylight.fog], [9, "auto"]);
});

Deno.test("an assigned hour shifts the cycle, which a load keeps and a save does not hold", () => {
  using game = boot({ time: 8, dayLength: 24 });
  using other = boot({ time: 8, dayLength: 24 });
  const save = game.save();
  game.step(60);
  game.world.resource(Daylight).time = 20;
  other.load(game.save());
  game.load(save);
  assertAlmostEquals(game.world.resource(Daylight).time, 19);
  assertAlmostEquals(other.world.resource(Daylight).time, 9);
});

Deno.test("one end of the fog can be assigned, and is checked", () => {
  using game = boot({ fog: { near: 10, far: 50 } });
  look(game, [0, 2, 0], [0, 2, -5]);
  const { fog } = game.world.resource(Daylight);
  assert(typeof fog === "object");
  fog.far = 80;
  assertThrows(() => fog.far = 5, Error, "fog.far");
  game.step();
  assertEquals((game.world.resource(THREE.Scene).fog as THREE.Fog).far, 80);
});
