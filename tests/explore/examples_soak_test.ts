/** A few seeds of each example. `--explore` plays more. */
import { explore } from "@basalt/core/batch";
import { assertEquals } from "@std/assert";
import { parseLevel } from "../../examples/tower_defense/parse_level.ts";

const EXAMPLES = new URL("../../examples/", import.meta.url);
const meadow = parseLevel(
  Deno.readFileSync(new URL("tower_defense/levels/meadow.json", EXAMPLES)),
);

const SEARCHES = {
  cubes: { seeds: 5, ticks: 1900 },
  tower_defense: { seeds: 4, ticks: 6000, input: meadow },
  rockfall: { seeds: 4, ticks: 1500 },
  arena: { seeds: 4, ticks: 1500 },
  sandbox: { seeds: 3, ticks: 900 },
  swarm: { seeds: 1, ticks: 30, saves: 1 },
};

for (const [name, options] of Object.entries(SEARCHES)) {
  Deno.test(`random play finds no bug in ${name}`, async () => {
    const module = new URL(`${name}/explore.ts`, EXAMPLES);
    const failure = await explore({ module, workers: 1, shrinkRuns: 10, ...options });
    assertEquals(failure?.report, undefined);
  });
}
