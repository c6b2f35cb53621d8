/** World transforms on random hierarchies, against three.js and against themselves. */
import { assert, assertEquals } from "@std/assert";
import { type Entity, Game, isTransient, type Query, type World } from "@basalt/core";
import { installTransforms, Transform, WorldTransform } from "@basalt/scene";
import * as fc from "fast-check";
import { StaticAnchors } from "../../scene/world_transform/anchors.ts";
import { Moved } from "../../scene/world_transform/static.ts";
import { TransformCache } from "../../scene/world_transform/transform_cache.ts";
import { angles, assertClose, between, point } from "./fixtures.ts";
import { scripts, Stage } from "./stage.ts";
import { Matrix4, Quaternion, Vector3 } from "./three.ts";

const RUNS = { seed: 1, numRuns: 300 };

/** By three's arithmetic. With `settled`, a simulation ancestor is where it was last composed. */
function matrixOf(world: World, entity: Entity | undefined, settled = false): Matrix4 {
  if (entity === undefined) return new Matrix4();
  if (settled && !isTransient(entity) && world.has(entity, WorldTransform)) {
    return new Matrix4().fromArray(world.get(entity, WorldTransform).worldMatrix());
  }
  const matrix = matrixOf(world, world.parentOf(entity), settled);
  const at = world.tryGet(entity, Transform);
  return at === undefined ? matrix : matrix.multiply(new Matrix4().compose(
    new Vector3(at.x, at.y, at.z),
    new Quaternion(at.qx, at.qy, at.qz, at.qw),
    new Vector3(at.scaleX, at.scaleY, at.scaleZ),
  ));
}

function assertPlaced(world: World, entity: Entity, settled = false): void {
  assertClose(
    world.get(entity, WorldTransform).worldMatrix(),
    matrixOf(world, entity, settled).elements,
  );
}

/** As text, in which -0 and 0 differ. */
function bitsOf(world: World, narrow = (query: Query) => query): string {
  const poses = narrow(world.query(WorldTransform)).entities().map((entity) => [
    entity,
    ...Object.values(world.copy(entity, WorldTransform)),
  ]);
  const anchors = [...world.resource(StaticAnchors).poses].map(([key, pose]) => [key, ...pose]);
  return [...poses, narrow(world.query(Moved)).entities(), ...anchors]
    .map((numbers) => numbers.map((value) => Object.is(value, -0) ? "-0" : value).join())
    .join("\n");
}

Deno.test("world transforms are three's from the spawn on, whatever happens to them", async () => {
  let checked = 0;
  await fc.assert(
    fc.property(scripts, (script) => {
      const stage = new Stage({ marks: true, onPlaced: assertPlaced });
      const { world } = stage;
      for (const frame of script) {
        stage.play(frame);
        const simulationIsComposed = frame.steps > 0 && frame.by !== "update";
        for (const entity of world.query(WorldTransform).entities()) {
          if (!simulationIsComposed && !isTransient(entity)) continue;
          assertPlaced(world, entity, !simulationIsComposed);
          checked++;
        }
      }
    }),
    { ...RUNS, numRuns: 600 },
  );
  assert(checked > 30_000, `only ${checked} were checked`);
});

// Without marks a static entity goes stale, and exactly when it catches up must be the same too.

Deno.test("clearing the cache at any tick changes no bit of any result", () =>
  fc.assert(
    fc.property(scripts, fc.boolean(), (script, marks) => {
      const kept = new Stage({ marks });
      const cleared = new Stage({ marks });
      for (const frame of script) {
        if (frame.flag) cleared.world.resource(TransformCache).invalidate();
        kept.play(frame);
        cleared.play(frame);
        assertEquals(bitsOf(cleared.world), bitsOf(kept.world));
      }
    }),
    { ...RUNS, numRuns: 600 },
  ));

Deno.test("the order of the features changes no bit of any result", () =>
  fc.assert(
    fc.property(scripts, fc.boolean(), (script, marks) => {
      const one = new Stage({ marks });
      const other = new Stage({ marks, reverseFeatures: true });
      for (const frame of script) {
        one.play(frame);
        other.play(frame);
        assertEquals(bitsOf(other.world), bitsOf(one.world));
      }
    }),
    { ...RUNS, numRuns: 60 },
  ));

Deno.test("transient entities change no bit of the simulation's results", () =>
  fc.assert(
    fc.property(scripts, fc.boolean(), (script, marks) => {
      const drawn = new Stage({ marks });
      const headless = new Stage({ marks });
      const simulated = (query: Query) => query.simulated();
      for (const frame of script) {
        drawn.play(frame);
        headless.play({ ...frame, actions: frame.actions.filter((it) => !it.transient) });
        assertEquals(bitsOf(drawn.world, simulated), bitsOf(headless.world, simulated));
      }
    }),
    { ...RUNS, numRuns: 150 },
  ));

const size = fc.oneof(between(0.2, 3), between(-3, -0.2));
const stretched = fc.tuple(point, angles, size, size, size)
  .map(([[x, y, z], turn, scaleX, scaleY, scaleZ]) => ({
    x,
    y,
    z,
    ...turn,
    scaleX,
    scaleY,
    scaleZ,
  }));

Deno.test("under a non-uniform scale a child is at three's position, and unturned has its matrix", () => {
  const { world } = Game.boot({ features: [installTransforms()] });
  return fc.assert(
    fc.property(stretched, stretched, (above, below) => {
      const parent = world.spawn([Transform.from(above)]);
      const unturned = { ...below, yaw: 0, pitch: 0, roll: 0 };
      assertPlaced(world, world.spawn([Transform.from(unturned), WorldTransform], { parent }));
      const turned = world.spawn([Transform.from(below), WorldTransform], { parent });
      const { worldX, worldY, worldZ } = world.get(turned, WorldTransform);
      assertClose([worldX, worldY, worldZ], matrixOf(world, turned).elements.slice(12, 15));
    }),
    RUNS,
  );
});

Deno.test("world directions and points are those of three's matrix", () => {
  const { world } = Game.boot({ features: [installTransforms()] });
  return fc.assert(
    fc.property(stretched, point, (pose, at) => {
      const entity = world.spawn([Transform.from(pose), WorldTransform]);
      const it = world.get(entity, WorldTransform);
      const matrix = matrixOf(world, entity);
      const along = (x: number, y: number, z: number) =>
        new Vector3(x, y, z).transformDirection(matrix);
      assertClose([it.worldRightX, it.worldRightY, it.worldRightZ], along(1, 0, 0));
      assertClose([it.worldUpX, it.worldUpY, it.worldUpZ], along(0, 1, 0));
      assertClose([it.worldForwardX, it.worldForwardY, it.worldForwardZ], along(0, 0, -1));
      assertClose(it.localToWorld(...at), new Vector3(...at).applyMatrix4(matrix));
      assertClose(it.worldToLocal(...at), new Vector3(...at).applyMatrix4(matrix.invert()));
    }),
    RUNS,
  );
});
