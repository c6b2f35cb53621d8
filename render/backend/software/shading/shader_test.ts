import * as THREE from "@basalt/render/three";
import { basic, BLACK, quad, RED, Stage, textureOf, WHITE } from "../fixtures_test.ts";

const { PI } = Math;

function sunFrom(x: number, y: number, z: number): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight("white", PI);
  sun.position.set(x, y, z);
  return sun;
}

function matte(settings: THREE.MeshLambertMaterialParameters = {}): THREE.Mesh {
  return quad(9, 9, new THREE.MeshLambertMaterial(settings));
}

Deno.test("ambient light is divided by pi and tinted, and emissive light is added", async () => {
  const wall = matte({
    color: new THREE.Color(1, 0.5, 0),
    emissive: "blue",
    emissiveIntensity: 0.3,
  });
  (await new Stage(1, 1, wall, new THREE.AmbientLight("white", 2)).draw()).expect(0, 0, [
    2 / PI,
    1 / PI,
    0.3,
  ]);
});

Deno.test("an emissive map multiplies the emissive colour, by its own coordinates", async () => {
  const material = new THREE.MeshLambertMaterial({
    map: textureOf(2, [RED, BLACK]),
    emissive: new THREE.Color(0, 0.5, 1),
    emissiveIntensity: 0.5,
    emissiveMap: textureOf(2, [WHITE, BLACK], { channel: 1 }),
  });
  const wall = quad(2, 1, material);
  wall.geometry.setAttribute("uv1", new THREE.Float32BufferAttribute([1, 1, 0, 1, 1, 0, 0, 0], 2));
  const stage = new Stage(2, 1, wall, new THREE.AmbientLight("white", PI));
  for (const transparent of [false, true]) {
    material.transparent = transparent;
    const picture = await stage.draw();
    picture.expect(0, 0, [1, 0, 0]);
    picture.expect(1, 0, [0, 0.25, 0.5]);
  }
});

Deno.test("a directional light shines towards its target, wherever the camera is", async () => {
  const sun = sunFrom(5, 0, 3);
  const stage = new Stage(1, 1, matte(), sun, sun.target, sunFrom(0, 0, -1));
  sun.target.position.x = 1;
  (await stage.draw()).expect(0, 0, 0.6);
  stage.camera.position.set(-4, 5, 6);
  stage.camera.lookAt(0, 0, 0);
  (await stage.draw()).expect(0, 0, 0.6);
});

Deno.test("a hemisphere light mixes sky and ground by the normal", async () => {
  const sky = new THREE.HemisphereLight("blue", "red", PI);
  (await new Stage(1, 1, matte().rotateX(-PI / 6), sky).draw()).expect(0, 0, [0.25, 0, 0.75]);
});

Deno.test("a point light falls off with its decay, and fades out at its distance", async () => {
  const pointLight = new THREE.PointLight("white", 8 * PI);
  const stage = new Stage(9, 1, matte(), pointLight);
  pointLight.position.z = 3;
  const picture = await stage.draw();
  picture.expect(4, 0, 8 / 9);
  picture.expect(0, 0, 8 / 25 * 0.6);
  Object.assign(pointLight, { decay: 1, distance: 4, intensity: PI });
  const near = await stage.draw();
  near.expect(4, 0, (1 - 0.75 ** 4) ** 2 / 3);
  near.expect(0, 0, 0);
});

Deno.test("normals are smooth over a ball, and flatShading or no normals use the face's", async () => {
  const ball = new THREE.Mesh(new THREE.SphereGeometry(5, 64, 64), new THREE.MeshLambertMaterial());
  const picture = await new Stage(9, 1, ball, sunFrom(0, 0, 1)).draw();
  for (let x = -4; x <= 4; x++) picture.expect(x + 4, 0, Math.sqrt(25 - x * x) / 5);

  const flat = matte({ flatShading: true });
  const bare = matte();
  flat.geometry.attributes.normal.array.fill(-1);
  bare.geometry.deleteAttribute("normal");
  bare.scale.x = -1;
  for (const wall of [flat, bare]) {
    (await new Stage(1, 1, wall, sunFrom(4, 0, 3)).draw()).expect(0, 0, 0.6);
  }
});

Deno.test("normals stay square to a stretched instance, and turn round on a back face", async () => {
  const ramp = new THREE.PlaneGeometry().rotateY(PI / 4);
  const mesh = new THREE.InstancedMesh(ramp, new THREE.MeshLambertMaterial(), 1);
  mesh.setMatrixAt(0, new THREE.Matrix4().makeScale(3, 1, 4));
  for (const object of [mesh, matte({ side: THREE.DoubleSide }).rotateY(PI + Math.acos(0.6))]) {
    (await new Stage(1, 1, object, sunFrom(0, 0, 1)).draw()).expect(0, 0, 0.6);
  }
});

Deno.test("vertex colours and their alpha are interpolated, and only when the material asks", async () => {
  const material = basic("white", { transparent: true });
  const wall = quad(4, 1, material);
  const colors = [1, 0, 0, 1, 0, 0, 1, 0.5, 1, 0, 0, 1, 0, 0, 1, 0.5];
  const stage = new Stage(4, 1, wall);
  wall.geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors, 4));
  (await stage.draw()).expect(1, 0, 1);
  material.vertexColors = true;
  const share = 1.5 / 4;
  const alpha = 1 - share / 2;
  (await stage.draw()).expect(1, 0, [(1 - share) * alpha, 0, share * alpha]);
});

Deno.test("fog goes by depth, and spares the background and materials that opt out", async () => {
  const walls = [true, false].map((fog, x) => quad(1, 1, basic("red", { fog }), [x - 1, 0, 0]));
  const stage = new Stage(3, 1, ...walls);
  const smooth = 0.25 ** 2 * (3 - 2 * 0.25);
  const fogs = [
    [new THREE.Fog("blue", 5, 25), smooth],
    [new THREE.Fog("blue", 11, 25), 0],
    [new THREE.Fog("blue", 1, 9), 1],
    [new THREE.FogExp2("blue", 0.05), 1 - Math.exp(-0.25)],
  ] as const;
  for (const [fog, amount] of fogs) {
    stage.scene.fog = fog;
    const picture = await stage.draw();
    picture.expect(0, 0, [1 - amount, 0, amount]);
    picture.expect(1, 0, [1, 0, 0]);
    picture.expect(2, 0, 0);
  }
});
