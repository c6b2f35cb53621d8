/**
 * A server of Frontier with 8 playing clients and 500 zombies. Only the server's work is timed.
 * `deno bench` times its ticks, and `deno run` prints its speed and traffic beside their targets.
 *
 * @module
 */
import { MAX_HORDE } from "../examples/frontier/horde.ts";
import { Calendar } from "../examples/frontier/nights.ts";
import { Party } from "./frontier_party.ts";
import { FRONTIER_TARGETS } from "./targets.ts";

const SPACINGS = { "together": 3, "40 m apart": 40 };
const NIGHT = { startHour: 19, nightSeconds: 3600 };
const WARM_TICKS = 240;
/** Long enough to cover both the horde's approach and the fight. */
const TICKS = 1200;

function warmParty(spacing: number): Party {
  const party = new Party(spacing, NIGHT);
  for (let tick = 0; tick < WARM_TICKS; tick++) party.step();
  return party;
}

function measure(name: string, spacing: number): void {
  using party = warmParty(spacing);
  const before = party.bytesSent;
  let milliseconds = 0;
  let zombies = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    milliseconds += party.step();
    zombies += party.host.world.resource(Calendar).zombies / TICKS;
  }
  if (zombies < 0.99 * MAX_HORDE) throw new Error(`There were only ${zombies} zombies`);
  const seconds = TICKS * party.host.world.clock.fixedDelta;
  const speed = 1000 * seconds / milliseconds;
  const traffic = Math.max(...party.bytesSent.map((sent, index) => sent - before[index])) /
    (1000 * seconds);
  const { timesRealTime, kilobytesPerSecond } = FRONTIER_TARGETS;
  console.log(`Frontier, 8 players ${name}: a tick takes ${(milliseconds / TICKS).toFixed(2)} ms`);
  console.log(`  times real time: ${speed.toFixed(1)} (at least ${timesRealTime})`);
  console.log(`  KB/s to the busiest client: ${traffic.toFixed(1)} (under ${kilobytesPerSecond})`);
}

for (const [name, spacing] of Object.entries(SPACINGS)) {
  if (import.meta.main) {
    measure(name, spacing);
    continue;
  }
  let party: Party | undefined;
  const group = `Frontier's server tick, players ${name}`;
  Deno.bench({ group, name: "basalt", warmup: 3, n: 300 }, (timer) => {
    party ??= warmParty(spacing);
    party.step(timer);
  });
}
