import { assertEquals } from "@std/assert";
import { emptyWorld } from "../../fixtures_test.ts";
import { NO_ROW, rowOf } from "../../mod.ts";

Deno.test("children keep the order in which they were attached, whichever one leaves", () => {
  for (const leaver of [0, 1, 2]) {
    const world = emptyWorld();
    const parent = world.spawn();
    const children = world.spawnMany(3, () => [], { parent });
    const child = children[leaver];
    const others = children.filter((other) => other !== child);
    world.setParent(child, undefined);
    assertEquals([world.childrenOf(parent), world.parentOf(child)], [others, undefined]);
    world.setParent(child, parent);
    assertEquals([world.childrenOf(parent), world.parentOf(child)], [[...others, child], parent]);
  }
});

Deno.test("a stale handle has none of the links of its slot's next entity", () => {
  const world = emptyWorld();
  const root = world.spawn();
  const stale = world.spawn();
  world.despawn(stale);
  world.spawn([], { parent: world.spawn([], { parent: root, ownedBy: root }) });
  assertEquals(
    [world.parentOf(stale), world.ownerOf(stale), world.childrenOf(stale)],
    [undefined, undefined, []],
  );
});

Deno.test("the hierarchy gives the same links by row", () => {
  const world = emptyWorld();
  const parent = world.spawn();
  const { hierarchy } = world;
  const root = rowOf(parent);
  const [a, b] = world.spawnMany(2, () => [], { parent }).map(rowOf);
  const far = rowOf(world.spawn([], { transient: true }));
  assertEquals(
    [root, a, b, far].map((row) => [
      hierarchy.parentRow(row),
      hierarchy.firstChildRow(row),
      hierarchy.nextSiblingRow(row),
    ]),
    [[NO_ROW, a, NO_ROW], [root, NO_ROW, b], [root, NO_ROW, NO_ROW], [NO_ROW, NO_ROW, NO_ROW]],
  );
});
