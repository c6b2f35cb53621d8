/** What `deno task frontier --explore` plays and checks. A day and a night take 14 seconds. */
import { type Feature, type GameRandom, NO_ENTITY, type World } from "@basalt/core";
import type { ExploreModule } from "@basalt/core/batch";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { materialAt } from "./blocks.ts";
import { follow, playBot } from "./bot.ts";
import { Chest, Opened } from "./chests.ts";
import { Command } from "./commands.ts";
import { RECIPES } from "./crafting.ts";
import { Drop, MAX_DROPS } from "./drops.ts";
import { Hit, Join, Leave } from "./events.ts";
import { frontier, loadPhysics } from "./game.ts";
import { Horde, Zombie } from "./horde.ts";
import { type Counts, entriesOf, Inventory, ITEM_NAMES, MAX_COUNT } from "./items.ts";
import { allInventories, checkLedger, installLedger } from "./ledger.ts";
import { Calendar, DAWN } from "./nights.ts";
import { playerAt } from "./players.ts";
import { Action, BODY, Dead, Health, type Position } from "./shared.ts";

const SEATS = [0, 1];
/** Some counts are near the limit, so that inventories overflow. */
const KIT: Counts = {
  ...{ chest: 4, iron_pickaxe: 1, stone_sword: 1, bow: 1, arrow: 6, apple: 2, torch: 3 },
  ...{ dirt: MAX_COUNT - 1, planks: MAX_COUNT - 5, log: 4, stone: 9, coal: 2, iron: 3 },
};

export const features = async ({ seed }: { seed: number }): Promise<Feature[]> => [
  ...frontier({
    rapier: await loadPhysics(),
    players: SEATS.length,
    kit: KIT,
    startHour: 18,
    daySeconds: 4,
    nightSeconds: 10,
    firstHorde: seed % 100 === 1 ? 500 : 10,
  }),
  installLedger(KIT),
];

export const controls: ExploreModule["controls"] = [{
  actions: Action,
  seats: SEATS,
  buttons: ["jump", "attack", "use", "next", "previous"],
  axes: { moveX: [-1, 1], moveZ: [-1, 1] },
  deltas: { lookX: 0.2, lookY: 0.1 },
}];

export const events: ExploreModule["events"] = {
  craft: (_world, random) =>
    new Command(random.pick(SEATS), { kind: "craft", item: random.pick(RECIPES).item }),
  order: (_world, random) =>
    new Command(random.pick(SEATS), {
      kind: random.pick(["hold", "store", "take", "close"]),
      item: random.pick(ITEM_NAMES),
      count: random.pick([1, 5, MAX_COUNT]),
    }),
  join: (_world, random) => {
    const seat = random.pick(SEATS);
    return new Join(seat, random.pick([`seat ${seat}`, `guest ${seat}`]));
  },
  // A short night seldom kills anyone, so this stands in for a long fight.
  hit(world, random) {
    const victim = playerAt(world, random.pick(SEATS));
    return victim && random.chance(0.2) ? new Hit(victim, random.int(1, 25), NO_ENTITY) : undefined;
  },
  leave: (_world, random) => random.chance(0.1) ? new Leave(random.pick(SEATS)) : undefined,
};

/** Seat 0 fights. Seat 1 builds a chest, moves items in and out, and digs it up again. */
export function bot(world: World, random: GameRandom): Command | undefined {
  const [fighter, keeper] = SEATS.map((seat) => playerAt(world, seat));
  if (fighter !== undefined) playBot(world, fighter, 0);
  if (keeper === undefined) return undefined;
  const { x, y, z } = world.get(keeper, Transform);
  const press = world.tick % 240 < 200 ? "use" : "attack";
  const hold = press === "use" ? "chest" : "iron_pickaxe";
  follow(world, keeper, 1, { lookAt: [x + 1.5, y, z], hold, press });
  const chest = world.targetOf(keeper, Opened);
  if (chest === undefined || !random.chance(0.1)) return undefined;
  const kind = random.pick(["store", "take"]);
  const { items } = world.get(kind === "store" ? keeper : chest, Inventory);
  return items[0] && new Command(1, { kind, item: random.pick(items), count: random.int(1, 999) });
}

export const invariants: ExploreModule["invariants"] = {
  "no item is duplicated, lost or made from nothing": checkLedger,
  "every count is in range": (world) =>
    allInventories(world).every(({ counts }) =>
      entriesOf(counts).every(([, count]) =>
        Number.isInteger(count) && count >= 1 && count <= MAX_COUNT
      )
    ),
  "no one is inside a block"(world) {
    const bodies = world.query(Transform).having(Health);
    const buried = bodies.eachUntil((_body, at) => isBuried(world.resource(VoxelWorld), at));
    return buried === undefined || world.describe(buried);
  },
  "health is in range, and only the dead have none": (world) =>
    !world.query(Health).eachUntil((body, { current, max }) =>
      current > max || (current === 0) !== world.has(body, Dead)
    ),
  "the horde stays within its size, and is gone by day"(world) {
    const { night, isNight, hours, secondsPerHour } = world.resource(Calendar);
    const hasBurned = !isNight && (hours - DAWN) * secondsPerHour > 2.5;
    return world.query(Zombie).count() <= (hasBurned ? 0 : world.resource(Horde).sizeOn(night));
  },
  "every chest has its block": (world) =>
    !world.query(Transform).having(Chest).eachUntil((_chest, { x, y, z }) =>
      materialAt(world, [x - 0.5, y - 0.5, z - 0.5]) !== "chest"
    ),
  "drops do not pile up": (world) => world.query(Drop).count() <= MAX_DROPS,
};

function isBuried(blocks: VoxelWorld, { x, y, z }: Position): boolean {
  const isSolid = (up: number) => blocks.isSolid(Math.floor(x), Math.floor(y + up), Math.floor(z));
  return y < 0.9 || isSolid(0.1) || isSolid(1) || isSolid(BODY.eyeHeight);
}
