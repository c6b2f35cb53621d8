/** `RANDOM_GAME_SEEDS=1-1000` plays those seeds in place of the usual ones, and `=37` plays one. */
import { assert, assertEquals } from "@std/assert";
import { compareRuns } from "./compare_runs.ts";
import { EXPECTED } from "./random_game.ts";

const USUAL_SEEDS = 24;

function chosenSeeds(): number[] {
  const range = Deno.env.get("RANDOM_GAME_SEEDS") ?? `1-${USUAL_SEEDS}`;
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
  const length = Number(last) - Number(first) + 1;
  assert(length > 0, `RANDOM_GAME_SEEDS must be a seed or a range such as 1-1000, but is ${range}`);
  return Array.from({ length }, (_, index) => Number(first) + index);
}

Deno.test("a random game of every feature goes on alike after restores, rollbacks and loads", () => {
  const seeds = chosenSeeds();
  const happened = new Set<string>();
  const failures: string[] = [];
  for (const seed of seeds) {
    try {
      for (const name of compareRuns(seed).keys()) happened.add(name);
    } catch (error) {
      failures.push(`Seed ${seed}: ${Deno.inspect(error)}`);
    }
  }
  assert(failures.length === 0, `${failures.length} seeds failed.\n${failures.join("\n")}`);
  if (seeds.length < USUAL_SEEDS) return;
  assertEquals(EXPECTED.filter((name) => !happened.has(name)), [], "these never happened");
});
