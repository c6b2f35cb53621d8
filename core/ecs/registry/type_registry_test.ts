import { assertEquals } from "@std/assert";
import { assertRefused, boot, Health, Score, testRefusals, wrong } from "../../fixtures_test.ts";

Deno.test("errors and tools use a class's registered name, which may be given twice", () => {
  const { world } = boot((game) =>
    game.register({ Life: Health, Points: Score }).register({ Life: Health })
  );
  assertEquals(world.describe(world.spawn([new Health(1)])), "entity 0v1\n  Life { current: 1 }");
  assertRefused(() => world.resource(Score), "Cannot get the resource Points");
});

testRefusals({
  "two types under one name": [
    () => boot((game) => game.register({ Health }).register({ Health: Score })),
    'Cannot register "Health": another type has that name',
  ],
  "one type under two names": [
    () => boot((game) => game.register({ Health, Life: Health })),
    'Cannot register "Life": it is already registered as "Health"',
  ],
  "registering an instance": [
    () => boot((game) => game.register({ Score: wrong(new Score()) })),
    'Cannot register "Score": an instance of Score is not a class or a component type',
  ],
});
