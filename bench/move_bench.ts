import { compareMovers } from "./movers.ts";

compareMovers("move 100k", () => true);
