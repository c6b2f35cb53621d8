import { Game } from "@basalt/core";
import { assertEquals, assertThrows } from "@std/assert";
import { Volumes } from "./volumes.ts";

const NAMES = ["master", "effects", "music", "interface"] as const;
const levelsOf = (volumes: Volumes): number[] => NAMES.map((name) => volumes[name]);

Deno.test("each volume starts at 1 and is set by itself", () => {
  for (const name of NAMES) {
    const expected = NAMES.map((other) => other === name ? 0 : 1);
    const volumes = new Volumes();
    volumes[name] = 0;
    assertEquals(levelsOf(volumes), expected);
    assertEquals(levelsOf(new Volumes({ [name]: 0 })), expected);
    assertEquals(levelsOf(new Volumes(volumes)), expected);
  }
});

Deno.test("a bad volume is refused by name, and changes nothing", () => {
  const volumes = new Volumes({ master: 0.1, effects: 0.2, music: 0.3, interface: 0.4 });
  for (const name of NAMES) {
    for (const bad of [-0.01, 1.01, NaN, Infinity, "0.5", null] as number[]) {
      assertThrows(() => volumes[name] = bad, RangeError, `the ${name} volume`);
      assertThrows(() => new Volumes({ [name]: bad }), RangeError, `the ${name} volume`);
    }
  }
  assertEquals(levelsOf(volumes), [0.1, 0.2, 0.3, 0.4]);
  assertThrows(() => new Volumes({ sfx: 1 } as never), TypeError, 'no volume "sfx"');
  assertThrows(() => new Volumes(0.5 as never), TypeError, "expected an object");
});

Deno.test("volumes change no digest", () => {
  using plain = Game.boot({ features: [] });
  using game = Game.boot({ features: [] });
  game.world.insert(new Volumes({ music: 0.5 }));
  assertEquals(game.digest(), plain.digest());
});
