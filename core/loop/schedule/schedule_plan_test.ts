import { assertEquals, assertFalse } from "@std/assert";
import { assertRefused, boot, gameWith, testRefusals, wrong } from "../../fixtures_test.ts";
import {
  type GameBuilder,
  Schedules,
  type System,
  type SystemOptions,
  systemSet,
} from "../../mod.ts";

const { fixedUpdate } = Schedules;
const Early = systemSet("Early");
const Middle = systemSet("Middle");
const Late = systemSet("Late");

let ran = "";
const [a, b, c, d] = ["a", "b", "c", "d"].map((name): System =>
  Object.defineProperty(() => ran += name, "name", { value: name })
);

/** Adds a, b, c and d in that order, each with its options, and gives the order that they run in. */
function orderOf(
  options: Record<string, SystemOptions>,
  configure: (game: GameBuilder) => void = () => {},
): string {
  ran = "";
  boot((game) => {
    for (const system of [a, b, c, d]) game.addSystem(fixedUpdate, system, options[system.name]);
    configure(game);
  }).step();
  return ran;
}

Deno.test("systems with no stated order run as they were added, in sets or not", () => {
  assertEquals(orderOf({}), "abcd");
  assertEquals(orderOf({ a: { inSet: Late }, c: { inSet: Late }, d: { inSet: Early } }), "abcd");
});

Deno.test("before and after may name systems that are added later", () => {
  assertEquals(orderOf({ a: { after: c } }), "bcad");
  assertEquals(orderOf({ d: { before: [a, b, c] } }), "dabc");
  assertEquals(orderOf({ a: { after: b }, b: { after: c }, d: { before: c } }), "dcba");
});

Deno.test("configureSets orders its sets, through an empty one too", () => {
  const order = orderOf(
    { a: { inSet: Late }, b: { inSet: Early }, c: { inSet: Late }, d: { inSet: Early } },
    (game) => game.configureSets(fixedUpdate, [Early, Middle, Late]),
  );
  assertEquals(order, "bdac");
});

Deno.test("a system may be ordered by a set, and a set by a system", () => {
  assertEquals(orderOf({ a: { after: Late }, b: { inSet: Late }, d: { inSet: Late } }), "bcda");
  assertEquals(orderOf({ a: { after: Late } }), "abcd");
  const order = orderOf(
    { a: { inSet: Late } },
    (game) => game.configureSets(fixedUpdate, Late, { after: d }),
  );
  assertEquals(order, "bcda");
});

Deno.test("a set inside a set takes on its order and its conditions", () => {
  const nested = (runIf: () => boolean) =>
    orderOf(
      { a: { inSet: Middle }, d: { inSet: Early } },
      (game) =>
        game.configureSets(fixedUpdate, Middle, { inSet: Late })
          .configureSets(fixedUpdate, Late, { after: Early, runIf }),
    );
  assertEquals([nested(() => true), nested(() => false)], ["bcda", "bcd"]);
});

Deno.test("a set's order in one schedule means nothing in another", () => {
  const order = orderOf(
    { a: { inSet: Late }, b: { inSet: Early } },
    (game) => game.configureSets(Schedules.update, [Early, Late]),
  );
  assertEquals(order, "abcd");
});

Deno.test("a function runs twice under two names, and after waits for both", () => {
  const again = (game: GameBuilder) => game.addSystem(fixedUpdate, b, { name: "again" });
  assertEquals(orderOf({ a: { after: b } }, again), "bcdba");
});

Deno.test("a cycle fails at boot, and names its systems in order and no others", () => {
  const { message } = assertRefused(
    () => orderOf({ a: { after: b }, b: { after: d }, c: { after: b }, d: { after: c } }),
    "Cannot order the systems of fixedUpdate: there is a cycle, b -> c -> d -> b.",
  );
  assertFalse(/\ba ->/.test(message));
});

testRefusals({
  "a cycle through sets": [
    () =>
      orderOf(
        { a: { inSet: Early, after: b }, b: { inSet: Late } },
        (game) => game.configureSets(fixedUpdate, [Early, Late]),
      ),
    "a -> the set Early (a) -> the set Late (b) -> b -> a",
  ],
  "a system before itself": [() => gameWith(a, { before: a }), "there is a cycle, a -> a"],
  "ordering by a system that is not in the schedule": [
    () => gameWith(a, { after: b }),
    "Cannot run a after b: that system is not in fixedUpdate",
  ],
  "a system that is added twice": [
    () => orderOf({}, (game) => game.addSystem(fixedUpdate, a)),
    "Cannot add a to fixedUpdate: it is there already",
  ],
  "a system that is no function": [
    () => gameWith(wrong(undefined)),
    "Cannot add a system to fixedUpdate: undefined is not a function",
  ],
  "a misspelt system option": [
    () => gameWith(a, wrong({ runif: () => true })),
    'Cannot add a to fixedUpdate: there is no option "runif"',
  ],
  "ordering by name": [
    () => gameWith(a, { after: wrong("b") }),
    'after takes systems or system sets, but has "b"',
  ],
  "a schedule in place of a set": [
    () => gameWith(a, { inSet: wrong(Schedules.update) }),
    "inSet takes system sets",
  ],
  "a boolean as runIf": [
    () => gameWith(a, { runIf: wrong(true) }),
    "runIf takes functions of the world, but has true",
  ],
  "a system in configureSets": [
    () => boot((game) => game.configureSets(fixedUpdate, [Early, wrong(a)])),
    "Cannot configure sets in fixedUpdate: the list takes system sets, but has a",
  ],
});
