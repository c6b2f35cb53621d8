/**
 * What a store on a real file adds to the sandbox's server with 32 busy clients. It commits at each
 * update, and saves and takes digests at the default rates.
 *
 * `deno run -A bench/store_bench.ts` prints the process's CPU time, which the target is about, beside
 * the wall time, which includes waiting for the disk. `deno bench` can measure only the second.
 *
 * @module
 */
import { cpuUsage } from "node:process";
import { openStore } from "../core/server/store/mod.ts";
import { SANDBOX } from "../examples/sandbox/online.ts";
import { type Crowd, servedCrowd } from "./crowd.ts";
import { median } from "./statistics.ts";
import { STORE_TARGET } from "./targets.ts";

const CLIENTS = 32;
const TICKS_PER_COMMIT = 3;
const SAVE_SECONDS = 30;
/** One whole period between saves. */
const ROUND_TICKS = 60 * SAVE_SECONDS;
/** The two games take turns this long, so that other load on the machine falls on both. */
const TURN_TICKS = 60;
const ROUNDS = 6;

const directory = Deno.makeTempDirSync();
const store = await openStore(`${directory}/bench.db`, {
  dropUnreplayable: false,
  saveSeconds: SAVE_SECONDS,
});
addEventListener("unload", () => {
  store.close();
  Deno.removeSync(directory, { recursive: true });
});

function storedCrowd(): Crowd {
  const crowd = servedCrowd(CLIENTS);
  store.openRoom("bench", crowd.game, SANDBOX);
  return {
    ...crowd,
    step() {
      crowd.step();
      if (crowd.game.world.tick % TICKS_PER_COMMIT === 0) store.commit();
    },
  };
}

const crowds = { basalt: storedCrowd(), "no store": servedCrowd(CLIENTS) };

interface Times {
  cpu: number;
  wall: number;
}

function cpuMilliseconds(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

function runTurn(crowd: Crowd, times: Times): void {
  for (let tick = 0; tick < TURN_TICKS; tick++) {
    crowd.prepare();
    const cpu = cpuMilliseconds();
    const wall = performance.now();
    crowd.step();
    times.wall += performance.now() - wall;
    times.cpu += cpuMilliseconds() - cpu;
  }
}

function runRound(): [stored: Times, plain: Times] {
  const stored = { cpu: 0, wall: 0 };
  const plain = { cpu: 0, wall: 0 };
  for (let tick = 0; tick < ROUND_TICKS; tick += TURN_TICKS) {
    runTurn(crowds.basalt, stored);
    runTurn(crowds["no store"], plain);
  }
  return [stored, plain];
}

if (import.meta.main) {
  const rounds = Array.from({ length: ROUNDS }, runRound);
  for (const kind of ["cpu", "wall"] as const) {
    // Each ratio is taken within a round, because the machine's speed drifts between rounds.
    const ratios = rounds.map(([stored, plain]) => stored[kind] / plain[kind]);
    const tick = median(rounds.map(([, plain]) => plain[kind])) / ROUND_TICKS;
    const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
    const target = kind === "cpu" ? `, at most ${STORE_TARGET}` : "";
    console.log(
      `${kind} time of a tick: ${tick.toFixed(2)} ms without a store, and with one ` +
        `${median(ratios).toFixed(2)}x (${range})${target}`,
    );
  }
  console.log(`the store's files: ${(store.bytes / 1e6).toFixed(1)} MB`);
} else {
  const group = `stored server tick, ${CLIENTS} clients, wall time`;
  for (const [name, crowd] of Object.entries(crowds)) {
    Deno.bench({ group, name, baseline: name === "basalt", warmup: 3, n: 600 }, (timer) => {
      crowd.prepare();
      timer.start();
      crowd.step();
      timer.end();
    });
  }
}
