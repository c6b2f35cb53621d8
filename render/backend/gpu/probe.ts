import type { GpuDevice } from "./gpu_device.ts";
import {
  Color,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
} from "@basalt/render/three";

/**
 * Gives back a device that really draws, blank. Disposes of any other and throws, since an adapter can
 * take every command without complaint and draw nothing.
 */
export async function probe(device: GpuDevice): Promise<GpuDevice> {
  const square = new Mesh(new PlaneGeometry(4, 4), new MeshBasicMaterial({ color: 0x00ff00 }));
  const scene = new Scene().add(square);
  scene.background = new Color(0xff0000);
  try {
    device.render(scene, new OrthographicCamera(-1, 1, 1, -1, -1, 1));
    const [red, green] = (await device.readPixels()).data;
    if (red > 64 || green < 192) throw new Error("the adapter drew nothing in a test frame");
    square.geometry.dispose();
    square.material.dispose();
    device.blank();
    return device;
  } catch (error) {
    await device.dispose();
    throw error;
  }
}
