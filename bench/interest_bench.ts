// Each run is three ticks and one update, for 128 clients among 2,000 entities that walk over a square
// kilometre. interest_traffic.ts has the bytes.
import { servedRoamers } from "./roamers.ts";

for (const precision of [0.01, undefined]) {
  const group = `128 clients over 1 km, ${precision ? "precision 0.01" : "no precision"}`;
  const cases = [["basalt", true], ["no interest", false]] as const;
  for (const [name, hasInterest] of Deno.args.includes("reversed") ? cases.toReversed() : cases) {
    const roamers = servedRoamers({ hasInterest, precision });
    Deno.bench({ group, name, baseline: hasInterest, warmup: 20, n: 200 }, (timer) => {
      roamers.prepare();
      timer.start();
      roamers.step();
      timer.end();
    });
  }
}
