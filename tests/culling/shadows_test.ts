/** Culling and drawing together: what is out of view is drawn if, and only if, its shadow may show. */
import { capture } from "@basalt/backend/testing";
import { type Bundle, type Feature, Game, Schedules } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { Assets, installRender, NodeRef, SceneSync, Stage } from "@basalt/render";
import * as THREE from "@basalt/render/three";
import { Camera, CullState, Renderable, Transform, WorldTransform } from "@basalt/scene";
import { assert, assertEquals, assertFalse, assertNotEquals } from "@std/assert";

type Light = THREE.DirectionalLight | THREE.SpotLight | THREE.PointLight;

const BOX = Renderable.from({ mesh: "box" });
const SIZE = { width: 32, height: 32 };
/** Out of view, on the line from the sun to the middle of the view. */
const OVERHEAD = Transform({ x: 10, y: 5 });

/** The camera looks down at the origin, and the sun is low in the east. */
function setUp(...features: Feature[]) {
  const glass = new THREE.MeshBasicMaterial({ transparent: true });
  const assets = new Assets({ materials: { glass } });
  const game = Game.boot({ features: [installRender({ assets }), installCulling(), features] });
  const { world } = game;
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(20, 10, 0);
  sun.castShadow = true;
  world.resource(THREE.Scene).add(sun);
  world.spawn([Transform.from({ y: 5, pitch: -Math.PI / 2 }), Camera.perspective({ aspect: 1 })]);
  world.spawn([Transform.from({ scale: 30 }), Renderable.from({ mesh: "plane" })]);
  return { game, world, sun };
}

/** The whole-metre places of the boxes that a device would be given. */
function drawnBoxes({ world }: Game): Set<string> {
  const places = new Set<string>();
  const matrix = new THREE.Matrix4();
  const scene = world.resource(THREE.Scene);
  scene.updateMatrixWorld();
  scene.traverseVisible((object) => {
    if (!(object instanceof THREE.Mesh) || object.geometry.type !== "BoxGeometry") return;
    for (let index = 0; index < object.count; index++) {
      if (object instanceof THREE.InstancedMesh) object.getMatrixAt(index, matrix);
      else matrix.copy(object.matrixWorld);
      places.add(matrix.elements.slice(12, 15).map(Math.round).join());
    }
  });
  return places;
}

function crate(castShadow = true): NodeRef {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry());
  mesh.castShadow = castShadow;
  return NodeRef(new THREE.Group().add(mesh));
}

async function isMiddleShaded(game: Game): Promise<boolean> {
  return (await capture(game, SIZE)).data[4 * (16 * 32 + 16)] < 50;
}

Deno.test("a culled renderable, node or child shades the view, and stays culled", async () => {
  for (const look of [() => BOX, crate]) {
    for (const pose of ["root", "child", "composed child"]) {
      const { game, world } = setUp();
      assertFalse(await isMiddleShaded(game));
      const parent = pose === "root" ? undefined : world.spawn([OVERHEAD]);
      const place = [
        parent ? Transform : OVERHEAD,
        pose === "composed child" ? WorldTransform : [],
      ];
      const entity = world.spawn([place, look(), CullState], { parent });
      game.step(2);
      assert(await isMiddleShaded(game), pose);
      assertFalse(world.get(entity, CullState).isVisible);
    }
  }
});

Deno.test("what has no shadow to show stays undrawn", () => {
  const cases: Record<string, Bundle> = {
    "away from the light": [Transform({ x: -10, y: 5 }), BOX],
    "beside the shadow map": [Transform({ x: 40, y: -20, z: 12 }), BOX],
    "behind the light": [Transform({ x: 30, y: 15 }), BOX],
    "transparent": [OVERHEAD, Renderable.from({ mesh: "box", material: "glass" })],
    "hidden": [OVERHEAD, Renderable.from({ mesh: "box", visible: false })],
    "a hidden node": [OVERHEAD, Renderable({ visible: false }), crate()],
    "a node that casts none": [OVERHEAD, crate(false)],
  };
  for (const [name, parts] of Object.entries(cases)) {
    const { game, world } = setUp();
    world.spawn([parts, CullState]);
    game.step();
    assertEquals(drawnBoxes(game).size, 0, name);
  }
  for (const change of [{ castShadow: false }, { visible: false }, { intensity: 0 }]) {
    const { game, world, sun } = setUp();
    world.spawn([OVERHEAD, BOX, CullState]);
    game.step();
    assertEquals(drawnBoxes(game).size, 1);
    Object.assign(sun, change);
    game.step();
    assertEquals(drawnBoxes(game).size, 0);
  }
});

Deno.test("what a game's own culling hides in plain view stays hidden", () => {
  const { game, world } = setUp();
  const entity = world.spawn([Transform.from({ scale: 20 }), BOX, CullState]);
  game.step();
  world.get(entity, CullState).isVisible = false;
  assertNotEquals(world.resource(Stage).pick(0.5, 0.5)?.entity, entity);
  assertEquals(drawnBoxes(game).size, 0);
});

Deno.test("a light that is moved after SceneSync has its casters in that frame", async () => {
  const { game, world, sun } = setUp((game) =>
    game.addSystem(Schedules.renderSync, () => sun.position.set(20, 10, 0), { after: SceneSync })
      .addSystem(Schedules.renderSync, () => sun.position.set(-20, 10, 0), { before: SceneSync })
  );
  world.spawn([OVERHEAD, BOX, CullState]);
  assert(await isMiddleShaded(game));
});

Deno.test("a shadow map that is drawn once gets every caster that it covers", () => {
  const { game, world, sun } = setUp();
  world.spawn([Transform({ x: -200, y: -100 }), BOX, CullState]);
  sun.shadow.autoUpdate = false;
  const counts = [true, false].map((needsUpdate) => {
    sun.shadow.needsUpdate = needsUpdate;
    game.step();
    return drawnBoxes(game).size;
  });
  assertEquals(counts, [1, 0]);
});

Deno.test("shadows change neither the digest nor any flag", async () => {
  const results = [];
  for (const castShadow of [true, false]) {
    const { game, world, sun } = setUp();
    sun.castShadow = castShadow;
    const entity = world.spawn([OVERHEAD, BOX, CullState]);
    game.step(2);
    assertEquals(await isMiddleShaded(game), castShadow);
    results.push([game.digest(), world.copy(entity, CullState)]);
  }
  assertEquals(results[0], results[1]);
});

/** Whether a point is lit, and the ray from the light through it goes on into the view. */
function shadesView(point: THREE.Vector3, light: Light, view: THREE.Frustum): boolean {
  const source = light.getWorldPosition(new THREE.Vector3());
  const isLit = (at: THREE.Vector3) =>
    light instanceof THREE.PointLight
      ? at.distanceTo(source) < light.distance
      : light.shadow.getFrustum().containsPoint(at);
  const from = light instanceof THREE.DirectionalLight ? new THREE.Vector3() : point;
  const step = from.clone().sub(source).normalize();
  for (const at = point.clone(); isLit(at); at.add(step)) if (view.containsPoint(at)) return true;
  return false;
}

Deno.test("among thousands, each kind of light keeps all that shades the view and few others", () => {
  const sun = new THREE.DirectionalLight();
  Object.assign(sun.shadow.camera, { left: -50, right: 70, bottom: -40, top: 60, far: 150 });
  sun.shadow.camera.updateProjectionMatrix();
  const lights = [sun, new THREE.SpotLight(0xffffff, 1, 120, 0.7), new THREE.PointLight(1, 1, 110)];
  const lenses = [
    Camera.perspective({ far: 50 }),
    Camera.orthographic({ viewHeight: 30, far: 50 }),
  ];
  const points: THREE.Vector3[] = [];
  for (let index = 0; index < 16 ** 3; index++) {
    const cell = new THREE.Vector3(index % 16, (index >> 4) % 16, index >> 8);
    points.push(cell.multiplyScalar(8).subScalar(60));
  }
  for (const lens of lenses) {
    using game = Game.boot({
      features: [installRender(), installCulling({ hysteresisMargin: 0 })],
    });
    const { world } = game;
    world.spawn([Transform.from({ x: -9, y: 8, z: 20, lookAt: [0, 0, 0] }), lens]);
    const boxes = points.map(({ x, y, z }) =>
      world.spawn([Transform({ x, y, z }), BOX, CullState])
    );
    for (const light of lights) {
      light.castShadow = true;
      for (const [x, y, z] of [[50, 30, 10], [-10, 5, -60], [-20, -40, 45]]) {
        const lamp = world.spawn([Transform({ x, y, z }), NodeRef(light)]);
        game.step();
        const drawn = drawnBoxes(game);
        if (!(light instanceof THREE.PointLight)) light.shadow.updateMatrices(light);
        const { projectionMatrix, matrixWorldInverse } = world.resource(Stage).camera;
        const view = new THREE.Frustum()
          .setFromProjectionMatrix(projectionMatrix.clone().multiply(matrixWorldInverse));
        const needed = points.filter((point) => shadesView(point, light, view));
        assertEquals(needed.filter((point) => !drawn.has(point.toArray().join())), []);
        const visibleCount = boxes.filter((box) => world.get(box, CullState).isVisible).length;
        assert(drawn.size > visibleCount);
        assert(drawn.size < visibleCount + 2 * needed.length, `${drawn.size} for ${needed.length}`);
        world.despawn(lamp);
      }
    }
  }
});
