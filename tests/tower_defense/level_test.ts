import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { checkLevel, LevelError, parseLevel } from "../../examples/tower_defense/parse_level.ts";
import { EXAMPLE, waveOf, yardFile } from "./fixtures.ts";

function parseText(text: string): unknown {
  return parseLevel(new TextEncoder().encode(text));
}

/** The small level, with the field of that name set to a value, or left out for `undefined`. */
function yardWith(field: string, value: unknown): string {
  const level = yardFile({ waves: [waveOf("grunt"), waveOf("grunt"), waveOf("brute")] });
  const keys = field.match(/\w+/g)!;
  const last = keys.pop()!;
  const holder = keys.reduce((node, key) => node[key] as typeof node, level);
  Object.defineProperty(holder, last, { value, enumerable: true });
  return JSON.stringify(level);
}

Deno.test("a byte-order mark and CRLF change nothing", () => {
  const text = JSON.stringify(yardFile(), null, 2);
  assertEquals(parseText(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`), parseText(text));
});

Deno.test("optional fields get their defaults, and names may be in any script", () => {
  const { name, creeps: [{ armor, lives }], waves } = checkLevel(
    yardFile({ name: "Łąka 草地 🌼" }),
  );
  assertEquals([name, armor, lives, waves[0].toughness], ["Łąka 草地 🌼", 0, 1, 1]);
});

Deno.test("the level in the README is valid", () => {
  const readme = Deno.readTextFileSync(new URL("README.md", EXAMPLE));
  assertEquals(checkLevel(JSON.parse(readme.match(/```json([^`]+)```/)![1])).name, "Lane");
});

const mistakes: [field: string, value: unknown, complaint: string][] = [
  ["waves[2].groups[0].count", 0, "must be a whole number from 1 to 200, not 0"],
  ["waves[2].groups[0].count", 1e9, "must be a whole number from 1 to 200"],
  ["waves[2].groups[0].count", 1.5, "must be a whole number, not 1.5"],
  ["waves[2].groups[0].count", "3", 'not "3"'],
  ["waves[2].groups[0].count", undefined, "is missing"],
  ["waves[2].groups[0].interval", 0, "from 0.05 to 60"],
  ["waves[1].groups[0].creep", "dragon", "is not in creeps. Use grunt, brute"],
  ["waves[1].groups[0].creep", "toString", "is not in creeps"],
  ["waves[0].colour", "red", "is not a known field. Use delay, toughness, groups"],
  ["waves[0].constructor", 1, "is not a known field"],
  ["__proto__", {}, "is not a known field"],
  ["waves[0]", null, "must be an object, not null"],
  ["waves", [], "must be a list of 1 to 100 items, not 0"],
  ["spots", Array(50_000).fill(0), "must be a list of 1 to 32 items, not 50000"],
  ["spots[0]", [1, 2], "must be an object"],
  ["creeps[0].speed", 0, "from 0.1 to 10"],
  ["creeps[1].name", "grunt", 'repeats "grunt"'],
  ["towers[2].name", "archer", 'repeats "archer"'],
  ["towers[0].tiers[1].attack", "bolt", "must be an object"],
  ["towers[0].tiers[1].attack.type", "laser", '"bolt", "shell" or "frost", not "laser"'],
  ["towers[0].tiers[1].attack.radius", 1, "is not a known field"],
  ["towers[2].tiers[0].attack.speedFactor", 0, "from 0.1 to 1"],
  ["path[1]", { x: 0, z: 0 }, "must be at least 0.1 from path[0]"],
  ["name", "", "must not be empty"],
  ["name", "x".repeat(41), "at most 40 characters"],
  ["name", "\x1b[2J", "control characters"],
  ["creeps[0].name", "a\x9b2J", "control characters"],
  ["towers[0].name", "a\u202eb", "control characters"],
];

for (const [field, value, complaint] of mistakes) {
  Deno.test(`a wrong ${field} is refused by name: ${complaint}`, () => {
    const { message } = assertThrows(() => parseText(yardWith(field, value)), LevelError);
    assertEquals(message.split(" ")[0], field);
    assertStringIncludes(message, complaint);
  });
}

Deno.test("a misspelt field is named as it was spelt", () => {
  const text = JSON.stringify(yardFile()).replace('"count"', '"cuont"');
  assertThrows(() => parseText(text), LevelError, "waves[0].groups[0].cuont is not a known field");
});

Deno.test("a number too large for a float is refused", () => {
  const text = JSON.stringify(yardFile()).replace('"delay":0', '"delay":1e999');
  assertThrows(() => parseText(text), LevelError, "waves[0].delay must be");
});

Deno.test("a wave's groups together hold at most 200 creeps", () => {
  const wave = (...counts: number[]): object =>
    yardFile({
      waves: [{
        delay: 0,
        groups: counts.map((count) => ({ creep: "grunt", count, interval: 1 })),
      }],
    });
  assertEquals(checkLevel(wave(150, 50)).waves.length, 1);
  assertThrows(() => checkLevel(wave(150, 51)), LevelError, "waves[0].groups[1].count");
});

Deno.test("a level that could last over two hours is refused, slows included", () => {
  const path = [{ x: -1000, z: 0 }, { x: 1000, z: 0 }]; // 2000 s for a brute, or 4000 s chilled
  const file = yardFile({ path, waves: [waveOf("brute"), waveOf("brute")] });
  assertThrows(() => checkLevel(file), LevelError, "waves[1] could end 8001 seconds");
});

Deno.test("what is not a JSON object in UTF-8 is refused", () => {
  assertThrows(() => parseText(""), LevelError, "not JSON");
  assertThrows(() => parseText('{\n"name": "a",\n}'), LevelError, "line 3");
  assertThrows(() => parseText("7"), LevelError, "the level must be an object");
  assertThrows(() => parseText("[".repeat(50_000) + "]".repeat(50_000)), LevelError, "an object");
  assertThrows(() => parseLevel(Uint8Array.of(0xff, 0xfe, 0x7b, 0)), LevelError, "UTF-8");
});
