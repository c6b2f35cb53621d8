import { checkName } from "@basalt/core/support";

/** What a key column holds when it names nothing. No name has this key. */
export const NO_ASSET = 0;

/**
 * The number that stands for a mesh's or a material's name in a `Renderable`. It depends on the name
 * alone, so it means the same in every process and every save. Two names can share a key, so a table
 * of assets should refuse the second.
 *
 * ```ts
 * import { assetKey } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * assertEquals(assetKey("a"), 0xe40c292c);
 * ```
 */
export function assetKey(name: string): number {
  checkName("make an asset key", name);
  // FNV-1a over UTF-16 code units. Saves hold the result, so it must never change.
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++) {
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  }
  return hash === NO_ASSET ? 1 : hash >>> 0;
}
