/**
 * Prints the memory, the size of a save and the time of a tick for each game day of a Frontier
 * server, with 8 playing clients and 500 zombies every night.
 *
 *     deno run -A --v8-flags=--expose-gc bench/frontier_days.ts [DAYS] [NIGHT_SECONDS]
 *
 * A night takes 15 s in place of 100, and a day half as long. Times and memory are the server's
 * alone: the clients share its process, so at each dawn they are closed while memory is measured.
 *
 * @module
 */
import { Transform } from "@basalt/scene";
import { Calendar } from "../examples/frontier/nights.ts";
import { sum } from "./harness.ts";
import { Party } from "./frontier_party.ts";

const [days = 10, nightSeconds = 15] = Deno.args.map(Number);
const { gc } = globalThis as { gc?: () => void };
if (gc === undefined) throw new Error("Run this with --v8-flags=--expose-gc");

using party = new Party(3, { startHour: 5, daySeconds: nightSeconds / 2, nightSeconds });
const { world } = party.host;

/** Plays until dusk or dawn, and returns the mean milliseconds of a tick. */
function playWhile(isNight: boolean): number {
  const times: number[] = [];
  while (world.resource(Calendar).isNight === isNight) times.push(party.step());
  return sum(times) / times.length;
}

function printRow(...cells: (string | number)[]): void {
  console.log(cells.map((cell) => String(cell).padStart(14)).join(""));
}

printRow("day", "day tick ms", "night tick ms", "zombies", "entities", "save KB", "memory MB");
for (let day = 1; day <= days; day++) {
  const dayTime = playWhile(false);
  const nightTime = playWhile(true);
  const saved = party.host.save().length;
  const { zombies } = world.resource(Calendar);
  party.closeClients();
  // Weak references and finalisers keep the clients' memory for a few turns.
  for (let turn = 0; turn < 4; turn++) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    gc();
  }
  const { heapUsed, external } = Deno.memoryUsage();
  party.openClients();
  printRow(
    day,
    dayTime.toFixed(2),
    nightTime.toFixed(2),
    zombies,
    world.query(Transform).count(),
    (saved / 1e3).toFixed(0),
    ((heapUsed + external) / 1e6).toFixed(1),
  );
}
