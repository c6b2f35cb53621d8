import { GameRandom } from "@basalt/core";
import { compareMovers } from "./movers.ts";

// Scattered at random, as a real game's would be.
const moves = Array.from({ length: 100_000 }, (_, index) => index < 10_000);
new GameRandom(1).shuffle(moves);

compareMovers("join 10% of 100k", (index) => moves[index]);
