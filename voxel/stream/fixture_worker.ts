/** The worker of the streaming tests. Its name says how to misbehave. */
import { type ColumnGenerator, serveChunks } from "../mod.ts";
import { ridges } from "./fixtures.ts";

const variants: Record<string, ColumnGenerator<{ lift: number }>[]> = {
  "": [ridges],
  lacking: [],
  different: [{
    ...ridges,
    generateColumn: (column, seed) => ridges.generateColumn(column, seed, { lift: 1 }),
  }],
  throwing: [{
    ...ridges,
    generateColumn(column, seed, options) {
      if (column.minX === 32) throw new Error("no terrain at 32");
      ridges.generateColumn(column, seed, options);
    },
  }],
};

if (self.name === "broken") throw new Error("a typo in the module");
// A module may load things first.
await new Promise((resolve) => setTimeout(resolve, 5));
serveChunks({ generators: variants[self.name] });
