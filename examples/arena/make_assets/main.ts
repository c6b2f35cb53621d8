/**
 * Writes the arena's level and its fighters as glTF files.
 *
 * @module
 */
import { NodeIO } from "@gltf-transform/core";
import { fighterFile } from "./fighters.ts";
import { levelFile } from "./level.ts";

export async function makeAssets(): Promise<Map<string, Uint8Array>> {
  const files = {
    arena: levelFile(),
    hero: fighterFile("hero"),
    raider: fighterFile("raider"),
    giant: fighterFile("giant"),
  };
  const made = new Map<string, Uint8Array>();
  for (const [name, { document }] of Object.entries(files)) {
    made.set(`${name}.glb`, await new NodeIO().writeBinary(document));
  }
  return made;
}

if (import.meta.main) {
  for (const [name, bytes] of await makeAssets()) {
    Deno.writeFileSync(new URL(`../assets/${name}`, import.meta.url), bytes);
    console.log(`${name}: ${bytes.length} bytes`);
  }
}
