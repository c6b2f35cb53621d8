import {
  Color,
  DataTexture,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
} from "@basalt/render/three";
import type { GpuDevice } from "./gpu_device.ts";

/**
 * Gives back a device that really draws, blank. Disposes of any other and throws, since an adapter can
 * take every command without throwing and draw nothing.
 */
export async function probe(device: GpuDevice): Promise<GpuDevice> {
  // Deno's OpenGL adapter draws plain colours, but drops any frame with an unfiltered texture in it.
  const map = new DataTexture(new Uint8Array([0, 255, 0, 255]));
  map.needsUpdate = true;
  const square = new Mesh(new PlaneGeometry(4, 4), new MeshBasicMaterial({ map }));
  const scene = new Scene().add(square);
  scene.background = new Color("red");
  try {
    device.render(scene, new OrthographicCamera(-1, 1, 1, -1, -1, 1));
    const [red, green] = (await device.readPixels()).data;
    if (red > 64 || green < 192) throw new Error("the adapter drew nothing in a test frame");
    for (const part of [map, square.geometry, square.material]) part.dispose();
    device.clearToBlack();
    return device;
  } catch (error) {
    await device.dispose();
    throw error;
  }
}
