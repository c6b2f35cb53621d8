import { serveGame } from "@basalt/core/server";
import { Add, TALLY_SERVER, UNLUCKY } from "./tally.ts";

await serveGame({ ...TALLY_SERVER, store: "tally.db", rooms: 2, onLeave: () => new Add(UNLUCKY) });
