import { assert, assertEquals } from "@std/assert";
import { assertRefused, Crate, Drift, emptyWorld, Enemy, Health } from "../../fixtures_test.ts";
import { columns, type Entity, type ValueOf } from "../../mod.ts";

/** Enough matches for a callback to get a loop of its own. */
const MANY = 2100;

Deno.test("a large each hands out views, instances and tags, across holes and blocks", () => {
  const world = emptyWorld();
  const all = world.spawnMany(MANY, (x) => [Crate({ x }), new Health(x), Enemy]);
  for (const entity of all.filter((_, index) => index % 5 === 0)) world.despawn(entity);
  const seen: unknown[] = [];
  world.query(Health, Crate, Enemy, Drift).each((entity, health, crate, enemy, drift, ...rest) => {
    crate.z = health.current + crate.kilos;
    seen.push([entity, drift.x, drift.z, enemy, rest.length]);
  });
  const expected = all.map((entity, x) => [entity, x, x + 20, true, 0]);
  assertEquals(seen, expected.filter((_, index) => index % 5 !== 0));
});

Deno.test("one callback serves each and eachUntil, other components, and itself", () => {
  const world = emptyWorld();
  const all = world.spawnMany(40, (x) => [Drift({ x }), new Health(1)]);
  let calls = 0;
  const visit = (_: Entity, value: object) => ++calls > 0 && "x" in value && value.x === 30;
  assertEquals(world.query(Drift).eachUntil(visit), all[30]);
  world.query(Drift).each(visit);
  assertEquals(world.query(Health).eachUntil(visit), undefined);
  assertEquals(calls, 31 + 40 + 40);

  let sum = 0;
  const nest = (depth: number): void =>
    world.query(Drift).each((_, drift) => {
      if (depth > 0) nest(depth - 1);
      sum += drift.x;
    });
  nest(1);
  assertEquals(sum, 41 * 780);
});

Deno.test("a view that is kept from a hot loop throws, however the loop ended", () => {
  const world = emptyWorld();
  const query = world.query(Crate);
  world.spawnMany(MANY, () => [Crate]);
  let kept!: ValueOf<typeof Crate>;
  const endings = [
    () => query.each((_, crate) => (kept = crate).x++),
    () => query.eachUntil((_, crate) => (kept = crate).x > 0),
    () =>
      assertRefused(() =>
        query.each((_, crate) => {
          kept = crate;
          throw new Error("stop");
        }), "stop"),
  ];
  for (const run of endings) {
    for (let round = 0; round < 200; round++) run();
    const earlier = kept;
    // It must not come back to life in a later loop.
    query.each(() => {});
    query.eachUntil(() => assertRefused(() => earlier.x, "after its each has returned") && true);
    assertRefused(() => earlier.kilos = 1, "after its each has returned");
  }
});

Deno.test("each kind of field reads and wraps alike through both kinds of view", () => {
  const Kinds = columns("Kinds", { a: "f32", b: "i32", c: "u32", d: "u16", e: "u8", f: "bool" });
  const world = emptyWorld();
  const [first, second] = world.spawnMany(20, () => [Kinds]);
  const values = { a: 0.1, b: 2 ** 31, c: -1, d: -1, e: 257, f: 7 };
  world.query(Kinds).each((entity, view) => entity === first && Object.assign(view, values));
  Object.assign(world.get(second, Kinds), values);
  const expected = { a: Math.fround(0.1), b: -(2 ** 31), c: 2 ** 32 - 1, d: 65535, e: 1, f: true };
  assertEquals([world.copy(first, Kinds), world.copy(second, Kinds)], [expected, expected]);
  world.query(Kinds).eachUntil((_, view) => {
    assertEquals(JSON.stringify(view), JSON.stringify(expected));
    return true;
  });
});

Deno.test("names stay text in generated code", () => {
  const field = 'x"]; throw new Error(`ran ${1}`); /* \\ \u2028 */ //\n';
  const Odd = columns('*/ throw 1; "', { [field]: "f64", constructor: "u8" } as const);
  const world = emptyWorld();
  const all = world.spawnMany(20, () => [Odd({ [field]: 2 } as never)]);
  world.query(Odd).each((_, odd) => Reflect.set(odd, field, Reflect.get(odd, field) + 1));
  assertEquals(Reflect.get(world.get(all[19], Odd), field), 3);
});

// The variable stops the run that this test starts from starting another.
Deno.test({
  name: "components, queries and changes pass their tests where code cannot be generated",
  ignore: Deno.env.has("BASALT_NO_EVAL"),
  async fn() {
    const path = (relative: string) => new URL(relative, import.meta.url).href;
    const { success, code, signal, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [
        ...["test", "-A", "--no-check", "--v8-flags=--disallow-code-generation-from-strings"],
        ...["--import-map", path("../../../tests/offline/import_map.json")],
        ...["./", "../query/", "../change/", "../../game/column_baseline_test.ts"].map(path),
      ],
      env: { BASALT_NO_EVAL: "1" },
    }).output();
    const output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("\n");
    assert(success, `The child process ended with ${signal ?? `code ${code}`}:\n${output}`);
  },
});
