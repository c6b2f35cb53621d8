import { type BufferGeometry, Material, type Mesh, Object3D, Texture } from "../three.ts";

/** What holds memory on a GPU, and may be shared by many objects. Used again, it is uploaded again. */
export type Disposable = BufferGeometry | Material | Texture;

/** The geometries, materials and textures that something is, or uses. */
export function disposablesOf(whole: Object3D | Disposable): Set<Disposable> {
  const found = new Set<Disposable>();
  function add(part: Disposable | undefined): void {
    if (!part) return;
    found.add(part);
    if (!(part instanceof Material)) return;
    for (const value of Object.values(part)) if (value instanceof Texture) found.add(value);
  }
  if (whole instanceof Object3D) {
    whole.traverse((object) => {
      const { geometry, material } = object as Partial<Mesh>;
      [geometry, material].flat().forEach(add);
    });
  } else add(whole);
  return found;
}
