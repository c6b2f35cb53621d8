/**
 * Prints what the sandbox's server and each client send to each other, without the sockets' own framing.
 *
 * @module
 */
import { CLIENT_COUNTS, servedCrowd } from "./crowd.ts";

const SECONDS = 10;

for (const isBusy of [true, false]) {
  for (const count of CLIENT_COUNTS) {
    const crowd = servedCrowd(count, isBusy);
    const before = crowd.traffic();
    for (let tick = 0; tick < 60 * SECONDS; tick++) {
      crowd.prepare();
      crowd.step();
    }
    if (crowd.count() !== count) {
      throw new Error(`only ${crowd.count()} of ${count} clients stayed`);
    }
    const [down, up] = crowd.traffic().map((bytes, way) =>
      Math.round((bytes - before[way]) / count / SECONDS)
    );
    console.log(
      `${count} ${isBusy ? "busy" : "idle"} clients: each gets ${down} B/s, and sends ${up} B/s`,
    );
  }
}
