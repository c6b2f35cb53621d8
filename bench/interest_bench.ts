// Each run is three ticks and one update, for 128 clients among 2,000 entities that walk over a square
// kilometre. interest_traffic.ts has the bytes.
import { openLoopback } from "./loopback.ts";
import { CLIENTS, servedRoamers } from "./roamers.ts";

/** The clients get this long to read each update, outside the timed part. */
const READING_MS = 5;
const CASES = [["basalt", true], ["no interest", false]] as const;
const cases = Deno.args.includes("reversed") ? CASES.toReversed() : CASES;
const loopback = await openLoopback(CLIENTS);
addEventListener("unload", loopback.close);

for (const precision of [0.01, undefined]) {
  for (const hasSockets of [true, false]) {
    const values = precision ? "precision 0.01" : "no precision";
    const group = `128 clients, ${values}${hasSockets ? "" : ", no sockets"}`;
    for (const [name, hasInterest] of cases) {
      const roamers = servedRoamers({ hasInterest, precision });
      if (hasSockets) roamers.send = loopback.send;
      Deno.bench({ group, name, baseline: hasInterest, warmup: 20, n: 200 }, async (timer) => {
        roamers.prepare();
        timer.start();
        roamers.step();
        await loopback.flushed();
        timer.end();
        if (hasSockets) await new Promise((resolve) => setTimeout(resolve, READING_MS));
      });
    }
  }
}
