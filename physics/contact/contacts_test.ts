import { type Feature, Schedules } from "@basalt/core";
import { assertEquals } from "@std/assert";
import { Scene } from "../fixtures_test.ts";
import {
  Collider,
  CollisionEnded,
  CollisionStarted,
  RigidBody,
  SensorEntered,
  SensorExited,
} from "../mod.ts";

/** A scene that logs each event that postPhysics sees, with the rows of its entities. */
function logging(gravity?: [number, number, number]): [Scene, string[]] {
  const log: string[] = [];
  const listen: Feature = (game) =>
    game.addSystem(Schedules.postPhysics, (world) => {
      for (const type of [CollisionStarted, CollisionEnded, SensorEntered, SensorExited]) {
        for (const event of world.events<object>(type)) {
          log.push(
            `${world.tick} ${type.name} ${Object.values(event).map((entity) => entity & 255)}`,
          );
        }
      }
    });
  return [new Scene([listen], gravity), log];
}

Deno.test("collisions reach the same step's postPhysics, in the order of their entities", () => {
  const [scene, log] = logging();
  const balls = [9, -3, 5].map((x) => scene.ball([x, 0.5, 0]));
  const floor = scene.floor();
  const started = scene.game.collect(CollisionStarted);
  scene.game.step(20);
  scene.world.despawn(balls[1]);
  scene.game.step();
  assertEquals(log, [
    "1 CollisionStarted 0,3",
    "1 CollisionStarted 1,3",
    "1 CollisionStarted 2,3",
    "21 CollisionEnded 1,3",
  ]);
  assertEquals([floor, balls[1]].map((entity) => started[0].otherThan(entity)), [
    balls[0],
    undefined,
  ]);
});

Deno.test("a sensor stops nothing, and reports what enters and leaves it once", () => {
  const [scene, log] = logging([0, 0, 0]);
  scene.ball([-3.05, 0, 0], RigidBody.dynamic({ velocity: [6, 0, 0] }));
  scene.spawn([0, 0, 0], Collider.box(1, 1, 1, { sensor: true }));
  scene.spawn([0, 0, 0], Collider.ball(0.1, { collidesWith: 0 }));
  scene.game.step(60);
  assertEquals(log, ["22 SensorEntered 1,0", "42 SensorExited 1,0"]);
});

Deno.test("a contact goes on across a restore, and across a change of shape", () => {
  const [scene, log] = logging();
  const floor = scene.floor();
  const ball = scene.ball([0, 0.5, 0]);
  scene.game.step(5);
  scene.world.add(ball, Collider.box(1, 1, 1));
  scene.game.load(scene.game.save());
  scene.game.step(5);
  scene.world.despawn(floor);
  scene.game.load(scene.game.save());
  scene.game.step(5);
  assertEquals(log, ["1 CollisionStarted 0,1", "11 CollisionEnded 0,1"]);
});
