/**
 * Runs the benchmarks with `deno bench`, and prints each of Basalt's forms beside the peers and its
 * targets.
 *
 *     deno task bench [--rounds N] [WORD...]
 *
 * Words pick files by name, "memory", "games", "traffic", "streaming" or "particle_garbage". Each round
 * is a fresh process; a ratio is taken within a round, and the table has the median of the rounds.
 *
 * @module
 */
import { parseArgs } from "node:util";
import { median } from "./statistics.ts";
import { MEMORY_TARGET, SPEED_TARGETS } from "./targets.ts";

interface Bench {
  group: string;
  name: string;
  results: { ok?: { avg: number }; failed?: unknown }[];
}

const GAMES = ["cubes", "tower_defense", "rockfall", "arena", "sandbox", "swarm"];

const here = import.meta.dirname!;
const { values, positionals: words } = parseArgs({
  args: Deno.args,
  options: { rounds: { type: "string", default: "6" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) {
  throw new Error("--rounds must be a whole number, 1 or more");
}
const isPicked = (name: string): boolean =>
  words.length === 0 || words.some((word) => name.includes(word));

async function deno(...args: string[]): Promise<string> {
  const { success, stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" })
    .output();
  const output = new TextDecoder().decode(stdout);
  if (!success) throw new Error(`deno ${args.join(" ")} failed:\n${output}`);
  return output;
}

function formatTime(nanoseconds: number): string {
  const [amount, unit] = nanoseconds < 1e6 ? [nanoseconds / 1e3, "µs"] : [nanoseconds / 1e6, "ms"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

function printRow(...cells: string[]): void {
  console.log(
    cells.map((cell, column) => cell.padEnd([42, 26, 10, 26][column] ?? 0)).join("").trimEnd(),
  );
}

async function benchFile(file: string): Promise<void> {
  const runs: Bench[][] = [];
  for (let round = 0; round < rounds; round++) {
    const args = ["--quiet", "--allow-all", "--json", `${here}/${file}`];
    const order = round % 2 === 0 ? "listed" : "reversed";
    const output = await deno("bench", ...args, "--", order);
    // A peer may print a line when it is imported, as three.quarks does.
    runs.push(JSON.parse(output.slice(output.search(/^\{/m))).benches);
  }
  const timesOf = (group: string, name: string): number[] =>
    runs.map((run) =>
      run.find((bench) => bench.group === group && bench.name === name)!.results[0].ok!.avg
    );
  const groups = Map.groupBy(runs[0], ({ group }) => group);
  for (const [group, cases] of groups) {
    const names = cases.map(({ name }) => name);
    const peers = names.filter((name) => !name.startsWith("basalt"));
    for (const form of names.filter((name) => name.startsWith("basalt"))) {
      printRow(group, form, formatTime(median(timesOf(group, form))));
      for (const peer of peers) {
        const target = SPEED_TARGETS[group]?.[form]?.[peer];
        printRatio(peer, timesOf(group, peer), timesOf(group, form), target);
      }
    }
  }
}

function printRatio(peer: string, times: number[], ours: number[], target?: number): void {
  const ratios = times.map((time, round) => time / ours[round]);
  const ratio = median(ratios);
  const spread = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  printRow(
    "",
    `  ${peer}`,
    formatTime(median(times)),
    `${ratio.toFixed(2)}x (${spread})`,
    target === undefined ? "" : `${target}x ${ratio >= target ? "met" : "MISSED"}`,
  );
}

printRow("work", "case", "time", "its time over Basalt's", "target");
const files = [...Deno.readDirSync(here)].map(({ name }) => name).filter((name) =>
  name.endsWith("_bench.ts")
);
for (const file of files.sort().filter(isPicked)) await benchFile(file);
for (const library of isPicked("memory") ? ["basalt", "bitecs"] : []) {
  const bytes = Number(
    await deno("run", "--quiet", "--v8-flags=--expose-gc", `${here}/memory.ts`, library),
  );
  const verdict = `${MEMORY_TARGET} B ${bytes <= MEMORY_TARGET ? "met" : "MISSED"}`;
  printRow(
    "memory for each of 1M entities",
    library,
    `${bytes.toFixed(1)} B`,
    "",
    library === "basalt" ? verdict : "",
  );
}
for (const game of isPicked("games") ? GAMES : []) {
  const rate = Number(await deno("run", "--quiet", "--allow-read", `${here}/games.ts`, game));
  printRow("ticks a second, headless", game, Number(rate.toPrecision(2)).toLocaleString("en"));
}
if (isPicked("streaming")) {
  const flags = ["--quiet", "--allow-read", "--v8-flags=--expose-gc"];
  console.log((await deno("run", ...flags, `${here}/streaming.ts`)).trimEnd());
}
if (isPicked("particle_garbage")) {
  console.log((await deno("run", "--quiet", "-A", `${here}/particle_garbage.ts`)).trimEnd());
}
if (isPicked("interest_traffic")) {
  console.log((await deno("run", "--quiet", "-A", `${here}/interest_traffic.ts`)).trimEnd());
}
if (isPicked("timeline_bench")) {
  console.log((await deno("run", "--quiet", "-A", `${here}/timeline_bench.ts`)).trimEnd());
}
if (isPicked("frontier_bench")) {
  console.log((await deno("run", "--quiet", "-A", `${here}/frontier_bench.ts`)).trimEnd());
}
if (isPicked("store_bench")) {
  console.log((await deno("run", "--quiet", "-A", `${here}/store_bench.ts`)).trimEnd());
}
if (isPicked("bullmq")) {
  console.log((await deno("run", "--quiet", "-A", `${here}/bullmq.ts`)).trimEnd());
}
if (isPicked("traffic")) {
  console.log((await deno("run", "--quiet", `${here}/traffic.ts`)).trimEnd());
}
