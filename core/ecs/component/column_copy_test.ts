import { assert, assertEquals } from "@std/assert";
import { GameRandom } from "../../math/game_random.ts";
import { Bitset } from "../entity/bitset.ts";
import { plainComparer } from "./column_copy.ts";
import { generateBlockComparer } from "./generated_code.ts";

const ignore = Deno.env.has("BASALT_NO_EVAL");

Deno.test("the generated comparer finds and copies what the plain one does", { ignore }, () => {
  const random = new GameRandom(1);
  const value = () => random.chance(0.97) ? 0 : random.pick([-0, 1, NaN]);
  const makeColumns = () => [Float64Array.from({ length: 2048 }, value), new Uint8Array(2048)];
  for (const share of [1, 0.99, 0.5, 0.01]) {
    const present = makeColumns();
    const before = makeColumns();
    present[1][random.int(0, 2047)] = present[1][2047] = present[1][0] = 7;
    const rows = new Bitset();
    rows.reserve(2047);
    for (let row = 0; row < 2048; row++) if (row === 2047 || random.chance(share)) rows.add(row);
    for (const shouldUpdate of [false, true]) {
      const [generated, plain] = [generateBlockComparer, plainComparer].map((make) => {
        const copies = before.map((column) => column.slice());
        const found = new Bitset();
        const compare = make(present, copies)!;
        for (const block of [0, 1]) compare(rows.words, block, found, shouldUpdate);
        assert(found.has(2047));
        return [found.words, copies.map((column) => [...column].map((value) => value + 0))];
      });
      assertEquals(generated, plain);
    }
  }
});
