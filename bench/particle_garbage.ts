/**
 * Prints the bytes that a frame allocates with 1,000 particles and with 100,000. They are the same if
 * nothing is allocated for each particle. `deno task bench particle` runs it.
 *
 * @module
 */
import { basaltFountain, type Fountain, LOOKS, quarksFountain } from "./fountains.ts";

const FRAMES = 41;
/** Enough for the optimiser to reach the code that runs once in each frame. */
const WARM_FRAMES = 500;

/** The median, which leaves out the frames in which garbage was collected. */
function bytesPerFrame({ run }: Fountain): number {
  const growths = Array.from({ length: FRAMES }, () => {
    const before = Deno.memoryUsage().heapUsed;
    run();
    return Deno.memoryUsage().heapUsed - before;
  }).filter((growth) => growth >= 0);
  return growths.sort((a, b) => a - b)[growths.length >> 1];
}

console.log("Bytes allocated in a frame of particles");
for (const look of LOOKS) {
  const large = basaltFountain(look);
  const small = basaltFountain(look, 500);
  for (let frame = 0; frame < WARM_FRAMES; frame++) large.run();
  console.log(
    `${look}: ${bytesPerFrame(small)} bytes with 1,000, and ${
      bytesPerFrame(large)
    } with 100,000; ` +
      `three.quarks ${bytesPerFrame(quarksFountain(look))} with 100,000`,
  );
}
