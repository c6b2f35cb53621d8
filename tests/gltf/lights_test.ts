import { loadGltf } from "@basalt/render/gltf";
import type * as THREE from "@basalt/render/three";
import { assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { rawFile, warningsOf } from "./files.ts";

const BLENDER = "Khronos glTF Blender I/O v4.2.57";

// What Blender writes in its mode Unitless. Standard is 683 times this.
const sun = (watts: number) => ({ type: "directional", intensity: Math.fround(watts) });
const lamp = (watts: number) => ({ type: "point", intensity: Math.fround(watts) / (4 * Math.PI) });

type Light = ReturnType<typeof sun>;

const standard = (light: Light): Light => ({ ...light, intensity: light.intensity * 683 });

/** Asserts the intensities that `lights` load with, and gives the warnings. */
function load(generator: string, lights: Light[], expected = lights): Promise<string[]> {
  const file = rawFile({
    asset: { version: "2.0", generator },
    extensions: { KHR_lights_punctual: { lights } },
    scenes: [{ nodes: [...lights.keys()] }],
    nodes: lights.map((_, light) => ({ extensions: { KHR_lights_punctual: { light } } })),
  });
  return warningsOf(async () => {
    const { nodes } = await loadGltf(file, { name: "yard.glb" });
    nodes.forEach(({ object }, at) => {
      assertAlmostEquals((object as THREE.Light).intensity, expected[at].intensity, 1e-9);
    });
  });
}

Deno.test("lights from Blender's default mode load as those from Unitless do", async () => {
  const levels = [[sun(1)], [lamp(1000)], [lamp(10)], [sun(3.3), lamp(12.3456789), lamp(0)]];
  for (const generator of [BLENDER, "glTF-Transform v4.5.1"]) {
    for (const lights of levels) {
      assertEquals(await load(generator, lights.map(standard), lights), []);
    }
  }
});

Deno.test("lights that already look right are left alone, and in silence", async () => {
  const levels = [[sun(3)], [lamp(1000)], [lamp(10_000)], [sun(6.83)], [standard(sun(0.005))], []];
  for (const lights of levels) assertEquals(await load(BLENDER, lights), []);
  assertEquals(await load("Another exporter", [standard(lamp(1000))]), []);
});

Deno.test("blinding lights of unknown units are left alone, with a warning", async () => {
  const cases: [string, Light][] = [
    [BLENDER, standard(sun(1.23456789))],
    [BLENDER, { type: "point", intensity: 1000 }],
    ["Another exporter", standard(sun(1))],
  ];
  for (const [generator, light] of cases) {
    const warnings = await load(generator, [light]);
    assertEquals(warnings.length, 1);
    assertStringIncludes(warnings[0], 'In "yard.glb"');
    assertStringIncludes(warnings[0], "Lighting Mode to Unitless");
  }
});
