import { assertEquals } from "@std/assert";
import { Box, typedGame } from "../fixtures_test.ts";
import { diff } from "../mod.ts";
import { Opaque } from "./opaque.ts";

Deno.test("opaque data is saved, but is in no digest or diff", () => {
  const [one, other] = [[1], [2, 3]].map((bytes) =>
    typedGame((game) => game.world.insert(new Box(new Opaque(bytes))))
  );
  assertEquals([one.digest(), diff(one.snapshot(), other.snapshot())], [other.digest(), []]);
  one.load(other.save());
  assertEquals(one.world.resource(Box).value, new Opaque([2, 3]));
});
