/** Basalt's time is that of a whole frame of a game. */
import { basaltFountain, COUNT, type Fountain, LOOKS, quarksFountain } from "./fountains.ts";
import { type BenchCase, compare } from "./harness.ts";

/** Lives are random, so the count is compared to the nearest twentieth. */
function caseOf({ run, drawn }: Fountain): BenchCase {
  return { run, checksum: () => Math.round(20 * drawn() / COUNT) };
}

for (const look of LOOKS) {
  compare(`100k particles, ${look}`, () => 20, {
    basalt: caseOf(basaltFountain(look)),
    "three.quarks": { ...caseOf(quarksFountain(look)), isSlow: true },
  });
}
