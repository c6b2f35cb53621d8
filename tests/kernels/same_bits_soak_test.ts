/** Holds each kernel to its plain version, in two games that differ only in the `simd` option. */
import { assert, assertEquals, assertFalse } from "@std/assert";
import { type ColumnShape, GameRandom, type World } from "@basalt/core";
import { CullState, Transform, WorldTransform, writeDrawnMatrices } from "@basalt/scene";
import * as fc from "fast-check";
import { Crowd } from "./crowd.ts";

function assertSameBits(what: string, actual: ArrayLike<number>, expected: ArrayLike<number>) {
  assertEquals(actual.length, expected.length, what);
  for (let index = 0; index < actual.length; index++) {
    if (Object.is(actual[index], expected[index])) continue;
    throw new Error(`${what}[${index}] is ${actual[index]}, not ${expected[index]}`);
  }
}

function assertSameColumns(simd: World, plain: World, type: ColumnShape) {
  for (const field of Object.keys(type.fields)) {
    const [actual, expected] = [simd, plain].map((world) => {
      const column = world.columns(type)[field];
      return world.query(type).rows().map((row) => column[row]);
    });
    assertSameBits(`${type.name}.${field}`, actual, expected);
  }
}

/** The matrices of every row in order, and of a few in any order, each with how many mirror. */
function matricesOf(world: World) {
  const all = world.query(Transform).rows();
  const few = all.filter((row) => row % 7 === 0);
  new GameRandom(1).shuffle(few);
  return [all, few].map((rows) => {
    const out = new Float32Array(16 * rows.length + 1);
    out[16 * rows.length] += writeDrawnMatrices(world, rows, out);
    return out;
  });
}

Deno.test("every kernel gives the bits of its plain version, whatever happens to a world", async () => {
  const seen = { moves: 0, hidden: 0, shown: 0, asleep: 0, mirrored: 0, broken: 0 };
  await fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const simd = new Crowd(seed, {});
      const plain = new Crowd(seed, { simd: false });
      const { world } = simd.game;
      assert(simd.game.usesSimd);
      for (let frame = 0; frame < 14; frame++) {
        const before = world.columns(Transform).x;
        simd.play();
        plain.play();
        for (const type of [Transform, WorldTransform, CullState]) {
          assertSameColumns(world, plain.game.world, type);
        }
        const matrices = matricesOf(world);
        const expected = matricesOf(plain.game.world);
        matrices.forEach((actual, index) => assertSameBits("matrices", actual, expected[index]));
        if (world.columns(Transform).x !== before) seen.moves++;
        if (matrices[0].includes(NaN)) seen.broken++;
        seen.mirrored += matrices[0].at(-1)!;
      }
      assertFalse(plain.game.usesSimd);
      assertEquals(simd.game.digest(), plain.game.digest());
      world.query(CullState).each((_, { isVisible, isActive }) => {
        seen[isVisible ? "shown" : "hidden"]++;
        if (!isActive) seen.asleep++;
      });
    }),
    { numRuns: 20 },
  );
  for (const [what, count] of Object.entries(seen)) assert(count > 0, `no case was ${what}`);
});
