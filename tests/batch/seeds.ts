/** The module that the tests' workers run. A named seed does something unusual. */
import { existsSync } from "node:fs";

const SEEDS: Record<string, (input: string) => unknown> = {
  /** Blocks its thread until the folder has a file called "open". */
  gate(folder) {
    Deno.writeTextFileSync(`${folder}/starts`, `${Deno.pid}\n`, { append: true });
    const cell = new Int32Array(new SharedArrayBuffer(4));
    while (!existsSync(`${folder}/open`)) Atomics.wait(cell, 0, 0, 10);
    return "passed";
  },
  throws() {
    throw new RangeError("out of gems");
  },
  throwsText() {
    throw "plain text";
  },
  uncloneable: () => () => {},
  exits: () => Deno.exit(3),
  uncaught: () =>
    new Promise(() =>
      setTimeout(() => {
        throw new Error("from a timer");
      })
    ),
  kills: () => Deno.kill(Deno.pid, "SIGKILL"),
  shared: () => new SharedArrayBuffer(4),
  large: () => new Uint8Array(40_000_000).fill(7),
};

export default function playSeed(seed: number | string, input: string): unknown {
  return typeof seed === "string" && SEEDS[seed] ? SEEDS[seed](input) : [seed, input];
}
