// Each run is one tick of the sandbox with every player busy, beside the same game with no server. Sockets
// and the journal are left out.
import { CLIENT_COUNTS, localCrowd, servedCrowd } from "./crowd.ts";

for (const count of CLIENT_COUNTS) {
  const crowds = { basalt: servedCrowd(count), "no server": localCrowd(count) };
  for (const [name, crowd] of Object.entries(crowds)) {
    const group = `server tick, ${count} clients`;
    Deno.bench({ group, name, baseline: name === "basalt", warmup: 3, n: 600 }, (timer) => {
      if (crowd.count() !== count) throw new Error(`${name} has ${crowd.count()} players`);
      crowd.prepare();
      timer.start();
      crowd.step();
      timer.end();
    });
  }
}
