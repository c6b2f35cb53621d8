import { assertEquals } from "@std/assert";
import { Likes, Needs } from "../../ecs/relation/fixtures_test.ts";
import { emptyWorld, Enemy } from "../../fixtures_test.ts";
import type { Changes } from "../protocol/update.ts";
import { protocol } from "../protocol/protocol.ts";
import { Schema } from "../protocol/schema.ts";
import type { Wire } from "../protocol/wire.ts";
import { Replica } from "./replica.ts";

// The channel of parents is the first.
const ENEMY = 1;
const LIKES = 2;
const NEEDS = 3;

Deno.test("a pair follows its target in and out of view, with no new record for the source", () => {
  const world = emptyWorld();
  const replica = new Replica(
    new Schema(world, protocol("Views", { components: [Enemy, Likes, Needs] })),
  );
  function update(removedIds: number[], records: Wire[]): number[][] {
    const changes: Changes = [removedIds, records, []];
    replica.apply(changes, { shown: 0, previous: 0, tick: 1 });
    replica.finish(changes);
    return [Likes, Needs].map((type) =>
      world.targetsOf(replica.entityOf(1), type).map(replica.idOf)
    );
  }
  assertEquals(update([], [1, LIKES, 1, [2, 3], 1, NEEDS, 1, [3], 2, ENEMY, 0]), [[2], []]);
  assertEquals(update([], [3, ENEMY, 0]), [[2, 3], [3]]);
  assertEquals(update([3], []), [[2], []]);
  assertEquals(update([], [3, ENEMY, 0]), [[2, 3], [3]]);
  assertEquals(update([3], [1, LIKES, 1, [2]]), [[2], []]);
  assertEquals(update([], [3, ENEMY, 0]), [[2], [3]]);
});
