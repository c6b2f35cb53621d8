/**
 * Sends waves of agents round a wall, each at a new target, and despawns them. It prints how many of
 * their searches and working copies are still in memory. It needs `--v8-flags=--expose-gc`.
 *
 * Its argument is the number of agents that stay for the whole game.
 */
import { Field } from "../../voxel/crowd/fixtures.ts";
import { Routes } from "../../voxel/crowd/search/routes.ts";

const WAVES = 20;
const field = new Field({ chunks: 4 });
const searches: WeakRef<object>[] = [];
const members: WeakRef<object>[] = [];

function playWave(size: number): void {
  const target = field.marker(50.5, 10.5);
  const agents = field.spawnGroup(size, 4.5, 4.5, { target });
  field.run(10);
  for (const route of field.world.resource(Routes).used) {
    searches.push(new WeakRef(route.current!));
    members.push(...route.members.map((member) => new WeakRef(member)));
  }
  for (const entity of [target, ...agents]) field.world.despawn(entity);
  field.run(1);
}

function countAlive(references: WeakRef<object>[]): number {
  return new Set(references.map((reference) => reference.deref()).filter(Boolean)).size;
}

field.wall(32, 0, 33, 50);
field.spawnGroup(Number(Deno.args[0]), 50.5, 50.5);
// Each wave is smaller, so it leaves some of the rows of the one before unused.
for (let wave = 0; wave < WAVES; wave++) playWave(400 - 19 * wave);
// Weak references last until the end of the turn.
await new Promise((resolve) => setTimeout(resolve));
globalThis.gc!();
console.log(JSON.stringify({
  made: searches.length,
  searches: countAlive(searches),
  members: countAlive(members),
}));
field.game.dispose();
