import { type Entity, Game, type GameBuilder, Schedules } from "@basalt/core";
import { assertDeterministic } from "@basalt/core/testing";
import {
  Character,
  Collider,
  installPhysics,
  Joint,
  loadRapier,
  Physics,
  RigidBody,
} from "@basalt/physics";
import { Transform } from "@basalt/scene";
import * as deterministicBuild from "@dimforge/rapier3d-deterministic-compat";
import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { pile } from "./pile.ts";

Deno.test("a build that has not started is refused", () => {
  assertThrows(
    () => installPhysics({ rapier: deterministicBuild }),
    Error,
    "Rapier has not started",
  );
});

// Rapier does not export its memory, so it is caught on its way in.
const { instantiate } = WebAssembly;
let memory: WebAssembly.Memory;
WebAssembly.instantiate = (async (...args: [BufferSource, WebAssembly.Imports]) => {
  const made = await instantiate(...args);
  memory = made.instance.exports.memory as WebAssembly.Memory;
  return made;
}) as typeof instantiate;
const rapier = await loadRapier();
WebAssembly.instantiate = instantiate;

Deno.test("a pile is deterministic on either build, also while presentation queries it", async () => {
  const peek = (game: GameBuilder) =>
    game.addSystem(
      Schedules.update,
      (world) => world.resource(Physics).overlap(Collider.ball(9), [16, 9, 16]),
    );
  assertDeterministic({
    features: [pile(rapier), peek],
    ticks: 150,
    saveAt: [0, 17, 52, 99],
    compareEvery: 25,
  });
  assertDeterministic({
    features: pile(await loadRapier(deterministicBuild), true),
    ticks: 80,
    compareEvery: 40,
  });
});

Deno.test("a rollback goes on bit for bit, any number of times", () => {
  using game = Game.boot({ features: pile(rapier) });
  game.step(68);
  const snapshot = game.snapshot();
  const digests = [0, 1, 2].map(() => {
    game.step(60);
    const digest = game.digest();
    game.restore(snapshot);
    return digest;
  });
  assertEquals(new Set([...digests, game.digest()]).size, 2);
});

Deno.test("a save from another version of Rapier opens, with its bodies moving as they were", () => {
  using game = Game.boot({ features: pile(rapier) });
  using later = Game.boot({ features: pile({ ...rapier, version: () => "99.0.0" }) });
  game.step(40);
  later.load(game.save());
  const velocities = ({ world }: Game) =>
    world.query(RigidBody).entities().filter((body) => world.resource(Physics).isDynamic(body))
      .map((body) => world.resource(Physics).velocityOf(body));
  assertEquals(velocities(later), velocities(game));
  for (const each of [game, later]) each.step();
  assertEquals(later.world.resource(Physics).counts(), game.world.resource(Physics).counts());
});

const pick = fc.nat(12);
const change = fc.oneof(
  fc.record({
    does: fc.constant("spawn" as const),
    parts: fc.nat(15),
    parent: fc.option(pick, { nil: undefined, freq: 2 }),
  }),
  fc.record({ does: fc.constantFrom("add" as const, "remove" as const), pick, parts: fc.nat(15) }),
  fc.record({ does: fc.constantFrom("reparent" as const, "join" as const), pick, other: pick }),
  fc.record({
    does: fc.constantFrom(
      "despawn" as const,
      "orphan" as const,
      "character" as const,
      "step" as const,
      "reload" as const,
    ),
    pick,
  }),
);

/** A joint's other end may go with its parent before the joint applies. That is refused, and the rest applies. */
function allowLateJoints(job: () => unknown): void {
  try {
    job();
  } catch (error) {
    if (!/Cannot add a Joint .* was despawned/.test(String(error))) throw error;
  }
}

Deno.test("Rapier holds just what the components ask for, through any changes, and never traps", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.array(change, { maxLength: 4 }), { maxLength: 30, size: "max" }),
      (batches) => {
        using game = Game.boot({ features: [installPhysics({ rapier })] });
        const { world } = game;
        const driver = world.spawn();
        const made: Entity[] = [];
        const at = (pick: number) => made.at(-1 - pick % made.length) ?? driver;
        const partsOf = (bits: number) => [
          bits & 1 ? Collider.ball(0.5, { sensor: bits === 15 }) : [],
          bits & 2
            ? [RigidBody.dynamic, RigidBody.kinematic, RigidBody.fixed, RigidBody.dynamic]
              [bits >> 2]()
            : [],
        ];
        for (const batch of batches) {
          // Inside an iteration, so that the batch applies together as a system's would.
          allowLateJoints(() =>
            world.query().eachUntil(() => {
              for (const each of batch) {
                const target = "pick" in each ? at(each.pick) : driver;
                const isFree = target !== driver && !world.has(target, Character);
                if (each.does === "spawn") {
                  const parent = each.parent === undefined || made.length === 0
                    ? undefined
                    : at(each.parent);
                  made.push(
                    world.spawn([Transform({ x: made.length / 3 }), partsOf(each.parts)], {
                      parent,
                    }),
                  );
                } else if (each.does === "character") {
                  world.spawn([Transform({ y: 1 }), new Character()]);
                } else if (!isFree || !world.isAlive(target)) {
                  continue;
                } else if (each.does === "add") world.add(target, partsOf(each.parts));
                else if (each.does === "remove") {
                  world.remove(target, [Collider, RigidBody, Joint][each.parts % 3]);
                } else if (each.does === "despawn") {
                  world.despawn(target);
                } else if (each.does === "orphan") world.setParent(target, undefined);
                else if (
                  "other" in each && made.indexOf(at(each.other)) < made.indexOf(target) &&
                  world.isAlive(at(each.other))
                ) {
                  if (each.does === "reparent") world.setParent(target, at(each.other));
                  else world.add(target, Joint.ball(at(each.other)));
                }
              }
              return true;
            })
          );
          if (batch.some(({ does }) => does === "reload")) game.load(game.save());
          if (batch.some(({ does }) => does === "step")) game.step(2);

          const hasBody = (entity: Entity) =>
            world.has(entity, RigidBody) || world.has(entity, Character);
          const ownerOf = (entity: Entity | undefined): Entity | undefined =>
            entity === undefined || hasBody(entity) ? entity : ownerOf(world.parentOf(entity));
          const physics = world.resource(Physics);
          const colliders = world.query(Collider).entities();
          const bodies = world.query().entities().filter((entity) =>
            hasBody(entity) || (world.has(entity, Collider) && !ownerOf(entity))
          );
          const joints = world.query(Joint).entities().filter((entity) =>
            bodies.includes(entity) && bodies.includes(world.get(entity, Joint).other)
          );
          assertEquals(physics.counts(), {
            bodies: bodies.length,
            colliders: colliders.length + world.query(Character).count(),
            joints: joints.length,
          });
          assertEquals(
            colliders.map((entity) => physics.bodyOf(entity)),
            colliders.map((entity) => ownerOf(entity) ?? entity),
          );
        }
        game.step(3);
      },
    ),
    { seed: 5, numRuns: 200 * Number(Deno.env.get("PROPERTY_RUNS") ?? 1) },
  );
});

Deno.test("spawning, restoring and restarting over and over takes no more of Rapier's memory", () => {
  using game = Game.boot({ features: pile(rapier) });
  const churn = (rounds: number) => {
    for (let round = 0; round < rounds; round++) {
      game.restart();
      game.step(10);
      game.restore(game.snapshot());
    }
  };
  churn(30);
  const before = memory.buffer.byteLength;
  churn(120);
  assert(
    memory.buffer.byteLength - before <= 1 << 18,
    `it grew from ${before} to ${memory.buffer.byteLength}`,
  );
});
