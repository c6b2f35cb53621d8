import { assertEquals } from "@std/assert";
import { locateError } from "./locate_error.ts";
import type { SourceMaps } from "./source_maps.ts";

const USE = { file: "looks.ts", line: 3, column: 9, text: 'Renderable.from({ mesh: "gem" })' };
const LOAD = { file: "play.tsx", line: 7, column: 1, text: "await loadAssets(sources);" };
const maps = {
  search: (pattern: RegExp) => pattern.test(USE.text) ? [USE] : [],
  trace: () => LOAD,
} as unknown as SourceMaps;

Deno.test("a file that fails to load leads to the load, and an unknown mesh to its use", () => {
  const stack = "    at http://localhost/.game.js?version=1:20:5";
  assertEquals(
    locateError(`Cannot load the mesh "gem" from "assets/gme.glb": 404\n${stack}`, maps),
    `at play.tsx:7:1\n    ${LOAD.text}`,
  );
  assertEquals(locateError('no mesh named "gem"', maps), `at looks.ts:3:9\n    ${USE.text}`);
});
