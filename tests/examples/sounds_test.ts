import { assert, assertEquals } from "@std/assert";
import { effects } from "../../examples/common/make_sounds/effects.ts";
import { makeSounds } from "../../examples/common/make_sounds/main.ts";

const FOLDER = new URL("../../examples/common/sounds/", import.meta.url);
const HEADER_BYTES = 44;
const made = makeSounds();

Deno.test("the examples' sounds are what their script makes, and are small", () => {
  const names = [...Deno.readDirSync(FOLDER)].map(({ name }) => name);
  assertEquals(names.sort(), [...made.keys()].sort());
  let total = 0;
  for (const [name, bytes] of made) {
    const stored = Deno.readFileSync(new URL(name, FOLDER));
    const isSame = stored.length === bytes.length && stored.every((byte, at) => byte === bytes[at]);
    assert(isSame, `${name} is out of date. Run deno task sounds`);
    total += bytes.length;
  }
  assert(total < 700_000, `${total} bytes`);
});

Deno.test("each sound is audible, does not clip, and has no click at either end", () => {
  const oneShots = Object.keys(effects()).map((name) => `${name}.wav`);
  for (const [name, bytes] of made) {
    const sizes = Float64Array.from(
      new Int16Array(bytes.slice(HEADER_BYTES).buffer),
      (sample) => Math.abs(sample) / 32768,
    );
    const peak = sizes.reduce((peak, size) => Math.max(peak, size));
    assert(peak > 0.15 && peak < 0.9, `${name} peaks at ${peak}`);
    const edge = Math.max(sizes[0], sizes.at(-1)!);
    assert(edge < (oneShots.includes(name) ? 0.001 : 0.01), `${name} is cut at ${edge}`);
  }
});
