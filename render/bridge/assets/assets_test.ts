import { assetKey } from "@basalt/scene";
import { assertEquals, assertThrows } from "@std/assert";
import { Assets } from "../mod.ts";
import * as THREE from "../three.ts";

Deno.test("a refused entry adds none of the others", () => {
  const assets = new Assets();
  const meshes = { ring: new THREE.TorusGeometry() };
  assertThrows(
    () => assets.add({ meshes, materials: { red: new THREE.Mesh() as never } }),
    RangeError,
    '"red" must be a THREE.Material',
  );
  assertThrows(() => assets.mesh("ring"), Error, "They have box, sphere");
});

Deno.test("two names with one key are refused", () => {
  const [one, other] = ["costarring", "liquid"];
  const texture = new THREE.Texture();
  assertEquals(assetKey(one), assetKey(other));
  const assets = new Assets({ textures: { [one]: texture } });
  assertThrows(() => assets.add({ textures: { [other]: texture } }), Error, "has the same key as");
  assertThrows(() => assets.texture(other), Error, "none of that name");
});

Deno.test("each copy of a model has its own skeleton, and shares the rest", () => {
  const bone = new THREE.Bone();
  const body = new THREE.SkinnedMesh().add(bone);
  body.bind(new THREE.Skeleton([bone]));
  body.animations = [new THREE.AnimationClip("idle", 1, [])];
  const copy = new Assets({ models: { body } }).model("body") as THREE.SkinnedMesh;
  assertEquals([copy.skeleton.bones[0] === copy.children[0], copy.children[0] === bone], [
    true,
    false,
  ]);
  assertEquals([copy.geometry === body.geometry, copy.animations[0].name], [true, "idle"]);
});

Deno.test("a copied model's light aims at the copy's own target", () => {
  const lamp = new THREE.SpotLight();
  lamp.add(lamp.target);
  const copy = new Assets({ models: { lamp } }).model("lamp") as THREE.SpotLight;
  assertEquals(copy.target.parent?.uuid, copy.uuid);
});
