import type { TerrainGenerator } from "./generator.ts";
import { hills } from "./hills.ts";
import { wilderness } from "./wilderness.ts";

/** Those that any save may name. */
export const BUILT_IN_GENERATORS: readonly TerrainGenerator[] = [hills, wilderness];
