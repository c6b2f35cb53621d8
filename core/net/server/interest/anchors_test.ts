import { assert, assertEquals } from "@std/assert";
import { NO_ENTITY } from "../../../ecs/entity/entity.ts";
import { GameRandom } from "../../../math/game_random.ts";
import { Anchors, Candidates } from "./anchors.ts";
import { type Catalog, Entry } from "./catalog.ts";

const RANGE = 40;

Deno.test("a client's candidates are in order, and include every entry in range", () => {
  const random = new GameRandom(1);
  const entries = [new Entry(0, NO_ENTITY)];
  const catalog = { entries, previousEntries: entries, keptCount: 1 };
  const anchors = new Anchors(catalog as unknown as Catalog, RANGE);
  // On a line, so that many entries are close to each other and head straight for the client.
  const walkers = [{ x: NaN, speed: 0 }];
  const client = { x: 0, speed: 0.7, candidates: new Candidates() };
  const positions = new Float64Array(3 * 400);

  for (let update = 0; update < 600; update++) {
    catalog.previousEntries = update % 2 === 1 ? entries.slice() : entries;
    if (update % 2 === 1) {
      const index = random.int(entries.length - 80, entries.length - 1);
      entries.splice(index, 1)[0].index = -1;
      walkers.splice(index, 1);
    }
    catalog.keptCount = entries.length;
    while (entries.length < 400) {
      entries.push(new Entry(0, NO_ENTITY));
      walkers.push({ x: random.range(-80, 80), speed: random.range(-0.5, 0.5) });
    }
    for (const walker of [client, ...walkers]) {
      walker.x += walker.speed;
      if (Math.abs(walker.x) > 80) walker.speed *= -1;
    }
    entries.forEach((entry, index) => positions[3 * (entry.index = index)] = walkers[index].x);
    anchors.update(positions);
    anchors.refresh(client.candidates, [client.x, 0, 0]);

    const listed = [...client.candidates.indexes.subarray(0, client.candidates.count)];
    const isInRange = (index: number) => Math.abs(walkers[index].x - client.x) <= RANGE;
    assertEquals(listed.filter(isInRange), [...walkers.keys()].filter(isInRange));
    assert(listed.length < 350, "distant entries are left out");
  }
});
