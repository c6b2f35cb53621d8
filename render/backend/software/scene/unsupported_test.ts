import * as THREE from "@basalt/render/three";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { basic, quad, Stage } from "../fixtures_test.ts";

Deno.test("each thing that is not drawn is reported once on each device, and the rest is drawn", async () => {
  const pointLight = new THREE.PointLight();
  pointLight.castShadow = true;
  const things: Record<string, THREE.Object3D> = {
    ShaderMaterial: quad(3, 1, new THREE.ShaderMaterial()),
    SpotLight: new THREE.SpotLight(),
    Points: new THREE.Points(new THREE.PlaneGeometry()),
    Sprite: new THREE.Sprite(),
    "shadow of a PointLight": pointLight,
    "material.aoMap": quad(1, 1, basic("red", { aoMap: new THREE.Texture() })),
    DataTexture: quad(1, 1, basic("red", { map: new THREE.Texture() })),
    highlights: quad(1, 1, new THREE.MeshPhongMaterial(), [0, 0, -1]),
  };
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message) => warnings.push(message);
  try {
    for (const [name, thing] of [...Object.entries(things), ...Object.entries(things)]) {
      const stage = new Stage(3, 1, thing, thing.clone(), quad(1, 1, basic("red")));
      await stage.draw();
      assertEquals(await stage.rows(), [".R."]);
      assertEquals(warnings.length, 1, name);
      assertStringIncludes(warnings.pop()!, name);
    }
    const sun = new THREE.DirectionalLight();
    const box = quad(1, 1, new THREE.MeshLambertMaterial());
    sun.castShadow = box.castShadow = true;
    await new Stage(1, 1, sun, box, new THREE.AxesHelper()).draw();
    assertEquals(warnings, []);
  } finally {
    console.warn = warn;
  }
});

Deno.test("a material whose emissive map cannot be read does not glow", async () => {
  const emissiveMap = new THREE.Texture();
  const paint = new THREE.MeshLambertMaterial({ color: "red", emissive: "white", emissiveMap });
  const stage = new Stage(1, 1, quad(1, 1, paint), new THREE.AmbientLight("white", Math.PI));
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message) => warnings.push(message);
  try {
    assertEquals(await stage.rows(), ["R"]);
    assertStringIncludes(warnings[0], "DataTexture");
  } finally {
    console.warn = warn;
  }
});
