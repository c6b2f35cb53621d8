import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertRefused, boot, Crate, Drift, Health, Score } from "../../fixtures_test.ts";
import {
  type Game,
  type GameOptions,
  Schedules,
  type SystemOptions,
  systemSet,
} from "../../mod.ts";

const Early = systemSet("Early");
const Late = systemSet("Late");

function heal(): void {}
function hurt(): void {}
function bystander(): void {}

function pair(
  first: SystemOptions,
  second: SystemOptions,
  onConflict: GameOptions["onConflict"] = "ignore",
): Game {
  return boot((game) =>
    game.configureSets(Schedules.fixedUpdate, [Early, Late])
      .addSystem(Schedules.fixedUpdate, heal, first)
      .addSystem(Schedules.fixedUpdate, hurt, second)
      .addSystem(Schedules.fixedUpdate, bystander)
      .addSystem(Schedules.update, bystander, { writes: [Health] }), { onConflict });
}

const writes = [Health];
const reads = [Health];

Deno.test("unordered systems conflict over what one writes and the other touches", () => {
  for (
    const [first, second] of [[{ writes }, { writes }], [{ reads }, { writes }], [{ writes }, {
      reads,
    }]]
  ) {
    assertEquals(pair(first, second).conflicts, [
      { schedule: "fixedUpdate", systems: ["heal", "hurt"], types: ["Health"] },
    ]);
  }
});

Deno.test("a prefab conflicts through its members", () => {
  assertEquals(pair({ writes: [Crate] }, { reads: [Drift, Score] }).conflicts[0].types, ["Drift"]);
});

const HARMLESS: Record<string, [SystemOptions, SystemOptions]> = {
  "only read": [{ reads }, { reads }],
  "write different types": [{ writes }, { writes: [Score] }],
  "declare nothing": [{ writes }, {}],
  "are ordered": [{ writes, after: hurt }, { writes }],
  "are ordered through a third": [{ writes, before: bystander }, { writes, after: bystander }],
  "are ordered by their sets": [{ writes, inSet: Late }, { writes, inSet: Early }],
  "are excused by the first": [{ writes, independentOf: hurt }, { writes }],
  "are excused by the second": [{ writes }, { writes, independentOf: [heal] }],
  "are excused by a set": [{ writes, independentOf: Late }, { writes, inSet: Late }],
};

for (const [name, [first, second]] of Object.entries(HARMLESS)) {
  Deno.test(`systems that ${name} do not conflict`, () => {
    assertEquals(pair(first, second).conflicts, []);
  });
}

Deno.test("sharing a set is no order", () => {
  assertEquals(pair({ writes, inSet: Late }, { writes, inSet: Late }).conflicts.length, 1);
});

Deno.test("a conflict is a warning by default, and can be an error or be ignored", () => {
  const message = "heal and hurt both use Health in fixedUpdate";
  const warnings: string[] = [];
  const { warn } = console;
  console.warn = (text) => warnings.push(text);
  try {
    assertRefused(() => pair({ writes }, { writes }, "throw"), `Cannot boot: ${message}`);
    pair({ writes }, { writes }, "ignore");
    boot((game) =>
      game.addSystem(Schedules.fixedUpdate, heal, { writes })
        .addSystem(Schedules.fixedUpdate, hurt, { writes })
    );
  } finally {
    console.warn = warn;
  }
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], message);
});
