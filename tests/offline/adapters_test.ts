// These import by package name, so a run against JSR holds the real packages to the same cases.
import * as check from "@std/assert";
import { afterEach, beforeEach, describe, it } from "@std/testing/bdd";
import { deepStrictEqual, match, rejects, strictEqual, throws } from "node:assert";

const boom = () => {
  throw new RangeError("boom");
};
const rejected = () => Promise.reject(new RangeError("boom"));
class Point {
  x = 1;
}

Deno.test("each assertion passes when it should", async () => {
  check.assert(1);
  check.assertFalse(0);
  check.assertEquals({ a: [1, NaN], b: new Set([2]) }, { a: [1, NaN], b: new Set([2]) });
  check.assertNotEquals([1], [2]);
  check.assertStrictEquals(boom, boom);
  check.assertAlmostEquals(0.1 + 0.2, 0.3);
  check.assertAlmostEquals(1, 1.4, 0.5);
  check.assertStringIncludes("basalt", "salt");
  strictEqual(check.assertThrows(boom, RangeError, "boo").message, "boom");
  strictEqual((await check.assertRejects(rejected, RangeError, "boo")).message, "boom");
});

Deno.test("each assertion fails when it should", async () => {
  throws(() => check.assert(0));
  throws(() => check.assertFalse("yes"));
  throws(() => check.assertEquals({ a: [1] }, { a: [2] }));
  throws(() => check.assertEquals<unknown>(1, "1"));
  throws(() => check.assertEquals(new Point(), { x: 1 }));
  throws(() => check.assertNotEquals([1], [1]));
  throws(() => check.assertNotEquals(0, -0));
  throws(() => check.assertStrictEquals({}, {}));
  throws(() => check.assertAlmostEquals(1, 1.001));
  throws(() => check.assertAlmostEquals(1e-9, 0));
  throws(() => check.assertAlmostEquals(NaN, 1, 10));
  throws(() => check.assertStringIncludes("basalt", "granite"));
  throws(() => check.assertThrows(() => {}));
  throws(() => check.assertThrows(boom, TypeError));
  throws(() => check.assertThrows(boom, RangeError, "bang"));
  await rejects(() => check.assertRejects(() => Promise.resolve()));
  await rejects(() => check.assertRejects(boom));
  await rejects(() => check.assertRejects(rejected, TypeError));
  await rejects(() => check.assertRejects(rejected, RangeError, "bang"));
});

describe("hooks", () => {
  const log: string[] = [];
  beforeEach(() => void log.push("outer before"));
  afterEach(() => void log.push("outer after"));
  describe("nested", () => {
    beforeEach(() => void log.push("inner before"));
    afterEach(() => void log.push("inner after"));
    it("run from the outside in", () => deepStrictEqual(log, ["outer before", "inner before"]));
  });
  it("unwind from the inside out", () => {
    deepStrictEqual(log.slice(2), ["inner after", "outer after", "outer before"]);
  });
});

Deno.test("a failing it fails the run", async () => {
  const file = await Deno.makeTempFile({ suffix: "_test.ts" });
  try {
    await Deno.writeTextFile(
      file,
      `import { describe, it } from "${import.meta.resolve("./bdd.ts")}";
       describe("suite", () => it("fails", () => Promise.reject(new Error("on purpose"))));`,
    );
    const args = ["test", "--no-config", "--no-check", file];
    const { success, stdout } = await new Deno.Command(Deno.execPath(), { args }).output();
    strictEqual(success, false);
    match(new TextDecoder().decode(stdout), /on purpose/);
  } finally {
    await Deno.remove(file);
  }
});
