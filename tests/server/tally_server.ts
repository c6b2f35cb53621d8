import { serveGame } from "@basalt/core/server";
import { bootTally, TALLY_SERVER } from "./tally.ts";

await serveGame({
  ...TALLY_SERVER,
  // The seed stands for the version of the rules.
  boot: (room, { seed }) => bootTally(room, seed),
  store: "tally.db",
});
