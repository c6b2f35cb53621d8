import { assertEquals, assertStrictEquals, assertStringIncludes } from "@std/assert";
import {
  assertRefused,
  emptyWorld,
  Score,
  testRefusals,
  typed,
  wrong,
} from "../../fixtures_test.ts";
import { Game } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

class Closable {
  constructor(readonly close: () => void) {}

  dispose(): void {
    this.close();
  }
}
class Socket extends Closable {}
class Level extends Closable {}
class Device extends Closable {
  [Symbol.dispose](): void {
    this.dispose();
  }
}

Deno.test("a resource is found by its class, at once even in a system", () => {
  TestGame.headless().runSystem((world) => {
    assertEquals(typed<Score | undefined>()(world.tryResource(Score)), undefined);
    const score = world.insert(new Score());
    assertStrictEquals(typed<Score>()(world.resource(Score)), score);
    assertEquals([world.tryResource(Score), world.hasResource(Score)], [score, true]);
    world.removeResource(Score);
    assertEquals(world.hasResource(Score), false);
  });
});

Deno.test("a resource is disposed when it is replaced or removed, but not if inserted again", () => {
  const world = emptyWorld();
  const log: string[] = [];
  world.insert(world.insert(new Socket(() => log.push("first"))));
  assertEquals(log, []);
  world.insert(new Socket(() => log.push("second")));
  world.removeResource(Socket);
  world.removeResource(Socket);
  assertEquals(log, ["first", "second"]);
});

Deno.test("resources are disposed once each, in reverse, while earlier ones are still there", () => {
  const game = Game.boot();
  const { world } = game;
  const log: string[] = [];
  world.insert(new Level(() => {}));
  for (const Type of [Socket, Device, Level]) {
    world.insert(new Type(() => log.push(`${Type.name} ${world.hasResource(Socket)}`)));
  }
  game.dispose();
  assertEquals(log, ["Level true", "Device true", "Socket false"]);
});

Deno.test("a disposal that throws stops no other, and every failure is reported", () => {
  const game = Game.boot();
  let closed = 0;
  game.world.insert(new Socket(() => closed++));
  for (const Type of [Device, Level]) {
    game.world.insert(
      new Type(() => {
        throw new Error("oops");
      }),
    );
  }
  const error = assertRefused(() => game.dispose(), "Cannot dispose the resource Level: oops");
  assertStringIncludes(error.message, "Cannot dispose the resource Device: oops");
  assertEquals(closed, 1);
});

testRefusals({
  "a plain object as a resource": [
    (world) => world.insert({ points: 0 }),
    "Cannot insert a resource: a plain object has no class to go by",
  ],
  "a class as a resource": [(world) => world.insert(Score), "Pass new Score(...)"],
  "a Map as a resource": [
    (world) => world.insert(new Map()),
    "an instance of Map has no class to go by. Pass an instance of a class of your own",
  ],
  "asking for a resource by name": [
    (world) => world.tryResource(wrong("Score")),
    'Cannot get a resource: "Score" is not a class',
  ],
});
