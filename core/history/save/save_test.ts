import { assert, assertEquals } from "@std/assert";
import { assertRefused, Box, Drift, Health, Score, typedGame, wrong } from "../../fixtures_test.ts";
import { MAX_FILE_BYTES } from "../../mod.ts";
import type { GameState } from "../snapshot/game_state.ts";
import { encodeBody } from "./body.ts";
import { wrapFile } from "./envelope.ts";
import { readSave } from "./save.ts";

function populated(count = 3) {
  const game = typedGame();
  const { world } = game;
  const parent = world.spawn([new Box(new Uint8Array(4))]);
  world.spawnMany(count, (x) => [Drift({ x }), new Health(x)], { parent });
  world.insert(new Score());
  game.step(5);
  return game;
}

const save = populated().save();
const withByte = (index: number, byte: number) => save.with(index, byte);

/** A save with a right checksum, which no game could have written. */
function forged(
  change: (state: { -readonly [K in keyof GameState]: GameState[K] }) => unknown,
): Uint8Array {
  const state = readSave(save);
  change(state);
  return wrapFile("save", encodeBody(state));
}

const BAD_FILES: Record<string, [bytes: () => unknown, message: string]> = {
  "no bytes": [() => new Uint8Array(), "it is empty"],
  "text": [() => "BASALTSV", "expected the bytes of a save"],
  "a foreign file": [() => new TextEncoder().encode('{"save": true}'), "it is not a Basalt save"],
  "a recording": [
    () => populated().record().stop(),
    "it is a recording, not a save. Pass it to game.replay",
  ],
  "half a header": [() => save.slice(0, 5), "it is truncated"],
  "a missing last byte": [
    () => save.slice(0, -1),
    `it is truncated, to ${save.length - 1} of ${save.length} bytes`,
  ],
  "a save stored as text": [
    () => new TextEncoder().encode(new TextDecoder().decode(save)),
    "it is ",
  ],
  "a flipped bit": [
    () => withByte(99, save[99] ^ 1),
    "it is corrupted: its checksum does not match",
  ],
  "a newer format": [
    () => withByte(8, 3),
    "it is of format 3, newer than the 2 that this Basalt reads",
  ],
  "a huge file": [() => new Uint8Array(MAX_FILE_BYTES + 1), "and the limit is 268435456"],
  "deep nesting": [
    () => wrapFile("save", new Uint8Array(1e6).fill(0x81)),
    "it nests more than 16 deep",
  ],
  "a list that claims billions": [
    () => wrapFile("save", Uint8Array.of(0x9a, 0xff, 0xff, 0xff, 0xff)),
    "more than 10000000 items",
  ],
  "a body that is not CBOR": [() => wrapFile("save", Uint8Array.of(0xff)), "it is malformed"],
  "a missing part": [
    () => forged((state) => state.clock = wrong({})),
    "clock.tick is missing or of the wrong kind",
  ],
  "a cycle of parents": [
    () => forged((state) => state.parents = Int32Array.of(1, 2, 2, 1)),
    "form a cycle",
  ],
  "a dead parent": [() => forged((state) => state.parents = Int32Array.of(1, 50)), "is not alive"],
  "an entity with no slot": [
    () => forged((state) => state.living = Int32Array.of(0, 2e9)),
    "a living entity has no slot",
  ],
  "a component on no entity": [
    () => forged((state) => state.components[0].spans[1] = 9),
    "is on no living entity",
  ],
  "a resource of another class": [
    () => forged((state) => state.resources = ["Health"]),
    'in place of a "Health"',
  ],
  "a reference to no object": [
    () => forged((state) => state.graph.numbers[0] = 999),
    "refers to no object",
  ],
  "a dead random stream": [
    () => forged((state) => state.random = [0, 0, 0, 0]),
    "its random stream",
  ],
  "a state that the game lacks": [
    () =>
      forged((state) =>
        state.states = [{ name: "Tide", current: "low", previous: null, next: null }]
      ),
    'it has the states "Tide"',
  ],
};

for (const [name, [bytes, message]] of Object.entries(BAD_FILES)) {
  Deno.test(`load refuses ${name}, and leaves the game as it was`, () => {
    const game = populated(5);
    const before = game.save();
    const score = game.world.resource(Score);
    const error = assertRefused(() => game.load(wrong(bytes())), message);
    assert(error.message.startsWith("Cannot load the save: "));
    assertEquals(game.save(), before);
    assert(game.world.resource(Score) === score);
  });
}

Deno.test("a save opens from an ArrayBuffer or from the middle of one, and is not held on to", () => {
  const padded = new Uint8Array(save.length + 3);
  const digest = populated().digest();
  padded.set(save, 3);
  for (const bytes of [save.slice().buffer, padded.subarray(3)]) {
    const game = typedGame();
    game.load(bytes);
    (bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes)).fill(0);
    assertEquals(game.digest(), digest);
  }
});

Deno.test("what a codec made for a refused load is disposed", () => {
  let open = 0;
  class Handle {
    constructor() {
      open++;
    }
    dispose() {
      open--;
    }
  }
  const game = typedGame((game) =>
    game.register({
      Handle: { type: Handle, codec: { encode: () => 0, decode: () => new Handle() } },
    }).world.insert(new Handle())
  );
  const state = {
    ...readSave(game.save()),
    states: [{ name: "Tide", current: "low", previous: null, next: null }],
  };
  assertRefused(() => game.load(wrapFile("save", encodeBody(state))), "Tide");
  assertEquals(open, 1);
});

Deno.test("a save's size grows in line with its entities", () => {
  const [small, large] = [10_000, 100_000].map((count) => populated(count).save().length / count);
  assert(large <= small && small < 64, `${small} and ${large} bytes for each`);
});
