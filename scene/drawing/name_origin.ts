/**
 * A renderer finds a mistyped name only when it draws, far from the line that holds the mistake. So
 * the first use of each name is kept, as an error with that line in its stack.
 *
 * @module
 */

/** So that a game that makes up names without end does not leak. */
const MAX_NAMES = 1024;

type Origin = Error & { readonly assetName: string };

const origins = { mesh: new Map<number, Origin>(), material: new Map<number, Origin>() };

export function noteNameOrigin(option: "mesh" | "material", key: number, name: string): void {
  const known = origins[option];
  if (known.has(key) || known.size >= MAX_NAMES) return;
  const origin = new Error(`The ${option} ${JSON.stringify(name)} was first named here`);
  // Until its stack is read, an error holds on to the objects in its frames, such as a world.
  void origin.stack;
  known.set(key, Object.assign(origin, { assetName: name }));
}

/**
 * An error whose stack shows where `Renderable.from` was first given the name with this key. A
 * renderer that lacks the asset passes it as a `cause`. Only the first 1,024 names of each kind are
 * kept. Its `assetName` is the name itself.
 *
 * @internal
 */
export function assetNameOrigin(
  option: "mesh" | "material",
  key: number,
): (Error & { readonly assetName: string }) | undefined {
  return origins[option].get(key);
}
