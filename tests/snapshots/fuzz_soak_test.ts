/** Seeded mutations of real files. Most get a right checksum again, or they would stop there. */
import { Game, GameRandom, SystemError } from "@basalt/core";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { createHash } from "node:crypto";
import { CHAOS, poke } from "./chaos.ts";

const ROUNDS = Number(Deno.env.get("FUZZ_ROUNDS") ?? 1200);
const HEADER = 16;
const CHECKSUM = 32;

function mutate(file: Uint8Array, random: GameRandom): Uint8Array {
  const bytes = [...file.subarray(0, -CHECKSUM)];
  const place = () => random.int(HEADER, bytes.length);
  const mutations = [
    () => bytes[place()] ^= 1 << random.int(0, 8),
    () => bytes[place()] ^= 1 << random.int(0, 3),
    () => bytes[place()] = [0, 1, 0x7f, 0x80, 0xff][random.int(0, 5)],
    () =>
      bytes.splice(place(), random.int(0, 8), ...bytes.slice(place()).slice(0, random.int(0, 8))),
    () => bytes.splice(place(), 4, ...bytes.slice(place()).slice(0, 4)),
  ];
  for (let count = random.int(1, 3); count > 0; count--) {
    mutations[random.int(0, mutations.length)]();
  }
  const mutant = new Uint8Array(bytes.length + CHECKSUM);
  mutant.set(bytes);
  new DataView(mutant.buffer).setUint32(12, mutant.length, true);
  mutant.set(createHash("sha256").update(mutant.subarray(0, bytes.length)).digest(), bytes.length);
  return mutant;
}

function played(seed: number, steps: number, game = Game.boot({ features: CHAOS, seed })): Game {
  for (let step = 0; step < steps; step++) {
    poke(game, step);
    game.step();
  }
  return game;
}

function recording(): Uint8Array {
  const game = played(1, 12);
  const recorder = game.record({ digestEvery: 5 });
  game.world.clock.timeScale = 2;
  played(1, 20, game);
  return recorder.stop();
}

const READERS: Record<string, [Uint8Array, (game: Game, bytes: Uint8Array) => unknown]> = {
  save: [played(1, 90).save(), (game, bytes) => game.load(bytes)],
  recording: [recording(), (game, bytes) => {
    const replay = game.replay(bytes, { untilTick: 0, check: false });
    return () => {
      for (let frame = 0; frame < 25; frame++) replay.next();
    };
  }],
};

for (const [kind, [file, open]] of Object.entries(READERS)) {
  Deno.test(`a mutated ${kind} is refused with the game untouched, or opens as a sound world`, () => {
    const random = new GameRandom(kind);
    const prototypeKeys = Reflect.ownKeys(Object.prototype);
    let game = played(2, 20);
    let refused = 0;
    const before = game.save();
    const start = game.snapshot();
    for (let round = 0; round < ROUNDS; round++) {
      let playOn: unknown;
      try {
        playOn = open(game, mutate(file, random));
      } catch (error) {
        const { message } = error as Error;
        assert(
          /^Cannot (load the save|replay the recording): (it|its) /.test(message),
          `round ${round}: ${message}`,
        );
        assertEquals(game.save(), before);
        refused++;
        continue;
      }
      Game.boot({ features: CHAOS }).load(game.save());
      try {
        if (typeof playOn === "function") playOn();
        else game.step(3);
      } catch (error) {
        // Fields may now hold data that this game's systems do not expect.
        assert(error instanceof SystemError, `round ${round}: ${error}`);
      }
      game = Game.boot({ features: CHAOS, seed: 2 });
      game.restore(start);
    }
    assert(refused > ROUNDS / 4 && refused < ROUNDS * 0.9, `${refused} were refused`);
    assertEquals(Reflect.ownKeys(Object.prototype), prototypeKeys);
  });

  Deno.test(`a ${kind} with any byte changed, or cut anywhere, is refused`, () => {
    const game = played(2, 5);
    for (let index = 0; index < file.length; index += index < 64 ? 1 : 13) {
      for (const damaged of [file.with(index, file[index] ^ 0x10), file.subarray(0, index)]) {
        assertThrows(() => open(game, damaged), Error, ": it is ");
      }
    }
  });
}
