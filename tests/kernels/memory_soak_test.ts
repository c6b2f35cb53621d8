import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { Game, type GameOptions, prefab, type Row, rowOf } from "@basalt/core";
import {
  drawnPoseOf,
  installInterpolation,
  installMovement,
  installTransforms,
  Transform,
  Velocity,
  WorldTransform,
  writeDrawnMatrices,
} from "@basalt/scene";
import { fileURLToPath } from "node:url";
import { deno, ROOT, succeeding } from "../dev/harness.ts";

const FEATURES = [installMovement(), installTransforms(), installInterpolation()];

function gameOf(count: number, options: GameOptions = {}) {
  const game = Game.boot({ features: FEATURES, ...options });
  game.world.spawnMany(count, (x) => [Transform({ x }), Velocity({ vy: 60 }), WorldTransform]);
  return game;
}

Deno.test("a world takes a kernel memory at 2,048 entities, unless simd is false", () => {
  const game = gameOf(2046);
  game.world.spawn([Transform], { transient: true });
  assertFalse(game.usesSimd);
  game.world.spawn();
  assert(game.usesSimd);
  assertFalse(gameOf(3000, { simd: false }).usesSimd);
  assertThrows(() => Game.boot({ simd: "no" as never }), Error, "simd must be true or false");
});

Deno.test("a load takes a kernel memory, and a restart lets it go", () => {
  const large = gameOf(3000);
  const game = gameOf(0);
  game.load(large.save());
  assert(game.usesSimd);
  for (const each of [large, game]) each.step(2);
  assertEquals(game.digest(), large.digest());
  game.restart();
  assertFalse(game.usesSimd);
});

Deno.test("a feature that comes after a great spawn still gets its kernels", () => {
  const game = Game.boot({
    features: [
      installMovement(),
      ({ world }) => void world.spawnMany(9000, () => [Transform, Velocity({ vy: 60 })]),
      installTransforms(),
      installInterpolation(),
    ],
  });
  const parent = game.world.query(Velocity).first()!;
  const child = game.world.spawn([Transform({ y: 5 }), WorldTransform], { parent });
  game.step(2);
  assert(game.usesSimd);
  assertEquals(game.world.get(child, WorldTransform).worldY, 7);
});

Deno.test("an array that was kept too long writes to no column of any game", () => {
  const game = gameOf(3000);
  const { world } = game;
  const stale = [Transform, Velocity, WorldTransform]
    .flatMap((type) => Object.values(world.columns(type))) as unknown as Float64Array[];
  world.spawnMany(20_000, () => [Transform]);
  const games = [game, gameOf(3000)];
  const digests = games.map((each) => each.digest());
  for (const array of stale) array.fill(99);
  assertEquals(games.map((each) => each.digest()), digests);
});

Deno.test("views, a prefab and the pose history follow the columns to a new memory", () => {
  const Mover = prefab("Mover", Transform, Velocity);
  const game = gameOf(10);
  const { world } = game;
  const entity = world.spawn([Mover({ vx: 60 })]);
  const view = world.get(entity, Mover);
  game.frame(1.5 / 60);
  for (const count of [3000, 9000, 30_000]) {
    world.spawnMany(count, () => [Transform]);
    view.z += 1;
    assertEquals(Math.round(100 * drawnPoseOf(world, entity).x), 50);
  }
  assertEquals(world.columns(Transform).z[rowOf(entity)], 3);
});

Deno.test("a parent far past every Transform is still followed", () => {
  const game = gameOf(3000);
  const { world } = game;
  const child = world.query(Transform).first()!;
  const top = world.spawn([Transform({ z: 4 })]);
  const far = world.spawnMany(40_000, () => []).at(-1)!;
  world.setParent(far, top);
  world.setParent(child, far);
  game.step();
  const matrix = new Float32Array(16);
  writeDrawnMatrices(world, [rowOf(child)], matrix);
  assertEquals([world.get(child, WorldTransform).worldZ, matrix[14]], [4, 4]);
});

Deno.test("a row outside the columns is refused before any matrix is written", () => {
  for (const row of [-1, 5_000_000, NaN]) {
    const write = () => writeDrawnMatrices(gameOf(3000).world, [row as Row], new Float32Array(16));
    assertThrows(write, Error, "rows[0] must be a row that has a Transform");
  }
});

Deno.test("1,000 small games live at once, and none takes a kernel memory", () => {
  const games = Array.from({ length: 1000 }, () => gameOf(50));
  for (const game of games) game.step(2);
  assertEquals(new Set(games.map((game) => game.digest())).size, 1);
  assertFalse(games.some((game) => game.usesSimd));
});

async function megabytes(scenario: string): Promise<number> {
  const script = fileURLToPath(new URL("footprint.ts", import.meta.url));
  const { out } = await succeeding(deno(ROOT, "run", "--v8-flags=--expose-gc", script, scenario));
  return Number(out);
}

// Kept, they would hold over 3 GB.
Deno.test("200 large games are booted and dropped, disposed or not, in bounded memory", async () => {
  const peak = await megabytes("dropped games");
  assert(peak < 1000, `the peak was ${peak} MB`);
});

Deno.test("one Transform after 200,000 other entities costs little resident memory", async () => {
  const growth = await megabytes("late transform");
  assert(growth < 4, `it cost ${growth} MB`);
});

Deno.test("the timers of despawned entities cost no memory", async () => {
  const growth = await megabytes("timers");
  assert(growth < 1.5, `they cost ${growth} MB`);
});
