/** Agents that chase whatever is in the yard, with searches so slow that each lasts many ticks. */
import { despawnAfter, type GameRandom, NO_ENTITY, Schedules, type World } from "@basalt/core";
import { Collider, RigidBody } from "@basalt/physics";
import { CullState, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import {
  AgentArrived,
  AgentBlocked,
  CrowdAgent,
  CrowdStats,
  installCrowd,
} from "@basalt/voxel/crowd";
import { at, pick, place, positionOf, vector, YARD } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const SEARCH_STEPS = 128;

function watchCrowd(world: World): void {
  for (const { agent } of world.events(AgentArrived)) {
    count(world, "an agent arrives");
    remember(world, agent);
  }
  for (const { agent, obstacle } of world.events(AgentBlocked)) {
    count(world, "an agent is blocked");
    remember(world, agent, ...obstacle ?? []);
  }
  const { steps, waiting, searches } = world.resource(CrowdStats);
  if (steps >= SEARCH_STEPS && waiting > 0) {
    count(world, "a crowd's search goes on in the next tick");
  }
  if (searches > 1) count(world, "crowds share the search steps");
}

function spawnGroup(world: World, random: GameRandom): void {
  const target = pick(world, random, world.query(Transform)) ?? NO_ENTITY;
  const radius = random.pick([0.3, 0.3, 0.7]);
  for (let index = 0; index < 3; index++) {
    world.spawn([
      at(place(world, random, random.pick([0, 1, -1]))),
      CrowdAgent({ target, radius, speed: 8, swims: random.chance(0.8) }),
      random.chance(0.3) ? [CullState] : [],
      despawnAfter(1.2),
    ]);
  }
}

export const crowds: Exercise = {
  install(game) {
    installCrowd({ searchSteps: SEARCH_STEPS, range: 16 })(game);
    // Other exercises give any entity a parent that moves, which an agent cannot have.
    game.onReparent((world, entity) => {
      if (world.has(entity, CrowdAgent)) world.remove(entity, CrowdAgent);
    });
    game.addSystem(Schedules.postPhysics, watchCrowd);
  },
  acts: {
    "spawn a group of agents": spawnGroup,
    "spawn an agent with a collider"(world, random) {
      const [goalX, goalY, goalZ] = place(world, random, 0);
      world.spawn([
        at([YARD.x - 3, YARD.y + 1, YARD.z]),
        CrowdAgent({ hasGoal: true, goalX, goalY, goalZ, speed: 8 }),
        RigidBody.kinematic(),
        Collider.capsule(0.3, 1.8, { position: [0, 0.9, 0] }),
        despawnAfter(1),
      ]);
    },
    "send an agent to a point"(world, random) {
      const agent = pick(world, random, world.query(CrowdAgent));
      if (agent === undefined) return false;
      world.get(agent, CrowdAgent).goTo(...place(world, random, random.pick([0, 0, -3])));
    },
    "knock an agent back"(world, random) {
      const agent = pick(world, random, world.query(CrowdAgent));
      if (agent === undefined) return false;
      const [vx, vy, vz] = vector(random, 12);
      Object.assign(world.get(agent, CrowdAgent), { vx, vy, vz });
    },
    "build on an agent"(world, random) {
      const agent = pick(world, random, world.query(CrowdAgent));
      if (agent === undefined) return false;
      const [x, y, z] = positionOf(world, agent).map(Math.floor);
      world.resource(VoxelWorld).edit(x, y, z, random.pick(["stone", "slab", "stairs"]));
    },
  },
  outcomes: [
    "an agent arrives",
    "an agent is blocked",
    "a crowd's search goes on in the next tick",
    "crowds share the search steps",
  ],
};
