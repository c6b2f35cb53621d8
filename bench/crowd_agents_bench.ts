/**
 * One tick of a chase over level ground with pillars. The agents start 1.5 m apart, and the target
 * runs round a square among them. It is faster than they are, so they never come to rest.
 *
 * @module
 */
import { type Feature, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { installVoxels, meshChunk, VoxelWorld } from "@basalt/voxel";
import { CrowdAgent, installCrowd } from "@basalt/voxel/crowd";
import * as recast from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { ok } from "node:assert";
import { type BenchCase, compare, warmGame } from "./harness.ts";

await recast.init();

const SPACING = 1.5;
const RADIUS = 0.3;
const SPEED = 3;
const TARGET_SPEED = 5;
/** The ticks before any is timed, by which the agents have bunched up. */
const LEAD_IN = 600;
/** The ticks in which the target crosses one cell, so that each run includes a search. */
const TICKS = 12;
const HUT = 7;

type Place = [x: number, z: number];

class Chase {
  /** The width of the world. */
  readonly size: number;
  readonly starts: Place[] = [];

  constructor(readonly count: number, readonly isSealed = false) {
    this.size = 16 * Math.ceil((SPACING * Math.sqrt(count) + 16) / 16);
    const blocks = this.makeBlocks();
    const middle = this.size / 2;
    for (let z = 2.5; this.starts.length < count; z += SPACING) {
      for (let x = 2.5; x < this.size - 2 && this.starts.length < count; x += SPACING) {
        const isByHut = Math.max(Math.abs(x - middle), Math.abs(z - middle)) < HUT;
        const isFree = [-0.5, 0.5].every((alongX) =>
          [-0.5, 0.5].every((alongZ) =>
            !blocks.isSolid(Math.floor(x + alongX), 1, Math.floor(z + alongZ))
          )
        );
        if (isFree && !isByHut) this.starts.push([x, z]);
      }
    }
  }

  makeBlocks(): VoxelWorld {
    const { size } = this;
    const blocks = new VoxelWorld({ chunksX: size / 16, chunksY: 1, chunksZ: size / 16 });
    blocks.fillBox([0, 0, 0], [size, 1, size], "grass");
    for (let z = 7; z < size; z += 16) {
      for (let x = 7; x < size; x += 16) blocks.fillBox([x, 1, z], [x + 2, 4, z + 2], "stone");
    }
    if (this.isSealed) {
      const least = (size - HUT + 1) / 2;
      const end = least + HUT;
      blocks.fillBox([least, 1, least], [end, 5, end], "stone");
      blocks.fillBox([least + 1, 1, least + 1], [end - 1, 4, end - 1], "empty");
    }
    return blocks;
  }

  /** In the hut the target runs as fast as outside, so it starts as many searches. */
  targetAt(tick: number): Place {
    const half = this.isSealed ? 1.5 : this.size / 2 - 12;
    const laps = tick / 60 * TARGET_SPEED / (8 * half);
    const along = (4 * laps % 1 * 2 - 1) * half;
    const side = Math.floor(4 * laps) % 4;
    const middle = this.size / 2 + 0.5;
    return [
      middle + [along, half, -along, -half][side],
      middle + [-half, along, half, -along][side],
    ];
  }

  /** 1 if nine in ten of the agents have left their starts, and 0 otherwise. */
  checksumOf(places: readonly Place[]): number {
    const moved = places.filter(([x, z], index) =>
      Math.hypot(x - this.starts[index][0], z - this.starts[index][1]) > 1
    );
    return moved.length >= 0.9 * this.count ? 1 : 0;
  }
}

function basalt(chase: Chase): BenchCase {
  const runAway: Feature = (game) => {
    const target = game.world.spawn([Transform({ y: 1 })]);
    game.world.spawnMany(chase.count, (index) => [
      Transform({ x: chase.starts[index][0], y: 1, z: chase.starts[index][1] }),
      CrowdAgent({ radius: RADIUS, speed: SPEED, target }),
    ]);
    game.addSystem(Schedules.fixedUpdate, (world) => {
      const transform = world.get(target, Transform);
      [transform.x, transform.z] = chase.targetAt(world.tick);
    });
  };
  const game = warmGame([installVoxels(() => chase.makeBlocks()), installCrowd(), runAway]);
  game.step(LEAD_IN);
  return {
    run: () => game.step(TICKS),
    checksum() {
      const places: Place[] = [];
      game.world.query(Transform).having(CrowdAgent).each((_, { x, z }) => places.push([x, z]));
      return chase.checksumOf(places);
    },
    isSlow: chase.count > 1000,
  };
}

/**
 * The peer plans a path for each agent, so it is told of the target only when that enters another
 * cell. Its agents have the library's default options, apart from their size and speed.
 */
function recastCrowd(chase: Chase): BenchCase {
  const blocks = chase.makeBlocks();
  const positions: number[] = [];
  for (const mesh of blocks.chunks().flatMap((chunk) => meshChunk(blocks, chunk))) {
    for (const vertex of mesh.indices) {
      positions.push(...mesh.positions.subarray(3 * vertex, 3 * vertex + 3));
    }
  }
  const indices = Array.from({ length: positions.length / 3 }, (_, index) => index);
  const config = { cs: 0.25, ch: 0.25, walkableRadius: 1, walkableHeight: 7, walkableClimb: 4 };
  const { navMesh } = generateSoloNavMesh(positions, indices, config);
  ok(navMesh);
  const crowd = new recast.Crowd(navMesh, { maxAgents: chase.count, maxAgentRadius: RADIUS });
  const options = { radius: RADIUS, height: 1.8, maxSpeed: SPEED };
  const agents = chase.starts.map(([x, z]) => crowd.addAgent({ x, y: 1, z }, options));
  let tick = 0;
  let cell = "";

  function step(count: number): void {
    for (let done = 0; done < count; done++) {
      const [x, z] = chase.targetAt(++tick);
      const next = `${Math.floor(x)} ${Math.floor(z)}`;
      if (next !== cell) {
        // One look-up serves all the agents, where `agent.requestMoveTarget` would make one for each.
        const { nearestRef, nearestPoint } = crowd.navMeshQuery.findNearestPoly({ x, y: 1, z });
        const point = [nearestPoint.x, nearestPoint.y, nearestPoint.z];
        for (const agent of agents) {
          crowd.raw.requestMoveTarget(agent.agentIndex, nearestRef, point);
        }
      }
      cell = next;
      crowd.update(1 / 60);
    }
  }

  step(LEAD_IN);
  return {
    run: () => step(TICKS),
    checksum: () =>
      chase.checksumOf(agents.map((agent) => [agent.position().x, agent.position().z])),
    isSlow: true,
  };
}

const open = new Chase(1000);
compare("1000 agents chase, 12 ticks", () => 1, {
  basalt: basalt(open),
  recast: recastCrowd(open),
});
compare("10k agents chase, 12 ticks", () => 1, {
  basalt: basalt(new Chase(10_000)),
  "1000 agents": basalt(open),
});
compare("1000 agents round a hut, 12 ticks", () => 1, {
  basalt: basalt(new Chase(1000, true)),
  "open chase": basalt(open),
});
