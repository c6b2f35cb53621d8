import {
  type DataOf,
  type Entity,
  type Feature,
  Game,
  Schedules,
  type Vec3,
  type World,
} from "@basalt/core";
import { Transform } from "@basalt/scene";
import { type ColumnGenerator, installVoxels, VoxelMaterials, VoxelWorld } from "../mod.ts";
import { AgentArrived, AgentBlocked, CrowdAgent, type CrowdOptions, installCrowd } from "./mod.ts";

/** The height of the ground. */
export const FLOOR = 4;

export const materials = new VoxelMaterials([
  { name: "water", fluid: { spread: 0 } },
  { name: "slab", shape: "slab" },
  { name: "stairs", shape: "stairs" },
  { name: "torch", shape: "cross" },
  { name: "pane", shape: [{ min: [0, 0, 7 / 16], max: [1, 1, 8 / 16] }] },
  { name: "door", shape: [{ min: [0, 0, 0], max: [1, 1, 3 / 16] }] },
]);

const plain: ColumnGenerator = {
  name: "plain",
  version: 1,
  generateColumn(column) {
    for (let z = 0; z < 16; z++) {
      for (let x = 0; x < 16; x++) column.fill(column.minX + x, column.minZ + z, 0, FLOOR, "stone");
    }
  },
};

export interface FieldOptions extends CrowdOptions {
  /** Its width in chunks, or `Infinity`. By default 2. */
  readonly chunks?: number;
  readonly fixedDelta?: number;
  readonly features?: readonly Feature[];
}

type AgentOptions = Partial<DataOf<typeof CrowdAgent>>;

/** A game with a crowd on level ground, which lists the crowd's events. */
export class Field {
  readonly game: Game;
  readonly world: World;
  readonly arrivals: AgentArrived[] = [];
  readonly blockings: AgentBlocked[] = [];

  constructor({ chunks = 2, features = [], fixedDelta, ...options }: FieldOptions = {}) {
    const terrain = { seed: 1, generator: plain };
    const makeWorld = () =>
      chunks === Infinity
        ? VoxelWorld.endless({ chunksY: 1, materials, terrain })
        : new VoxelWorld({ chunksX: chunks, chunksY: 2, chunksZ: chunks, materials, terrain });
    const listen: Feature = (game) =>
      game.addSystem(Schedules.postPhysics, (world) => {
        this.arrivals.push(...world.events(AgentArrived));
        this.blockings.push(...world.events(AgentBlocked));
      }, { name: "listen" });
    this.game = Game.boot({
      features: [installCrowd(options), installVoxels(makeWorld), listen, ...features],
      fixedDelta,
    });
    this.world = this.game.world;
  }

  get blocks(): VoxelWorld {
    return this.world.resource(VoxelWorld);
  }

  marker(x: number, z: number, y = FLOOR): Entity {
    return this.world.spawn([Transform({ x, y, z })]);
  }

  spawn(x: number, z: number, options: AgentOptions = {}, y = FLOOR): Entity {
    return this.world.spawn([Transform({ x, y, z }), CrowdAgent(options)]);
  }

  /** A square of agents, 1 m apart. */
  spawnGroup(count: number, x: number, z: number, options: AgentOptions = {}): Entity[] {
    const side = Math.ceil(Math.sqrt(count));
    return Array.from(
      { length: count },
      (_, index) => this.spawn(x + index % side, z + Math.floor(index / side), options),
    );
  }

  agent(entity: Entity) {
    return this.world.get(entity, CrowdAgent);
  }

  at(entity: Entity): Vec3 {
    const { x, y, z } = this.world.get(entity, Transform);
    return [x, y, z];
  }

  distance(one: Entity, other: Entity): number {
    const [x, , z] = this.at(one).map((value, axis) => value - this.at(other)[axis]);
    return Math.sqrt(x * x + z * z);
  }

  /** A wall that stands on the ground, up to but not including the second corner. */
  wall(x: number, z: number, endX: number, endZ: number, height = 3, material = "stone"): void {
    this.blocks.fillBox([x, FLOOR, z], [endX, FLOOR + height, endZ], material);
  }

  /** A closed hut with a roof. */
  hut(x: number, z: number, size: number): void {
    this.wall(x, z, x + size, z + size, 4);
    this.wall(x + 1, z + 1, x + size - 1, z + size - 1, 3, "empty");
  }

  /** Steps until `isDone`, and throws if an agent is ever in a block. It gives the ticks that it took. */
  run(ticks: number, isDone?: () => boolean): number {
    for (let tick = 1; tick <= ticks; tick++) {
      this.game.step();
      checkNoneInBlocks(this.world);
      if (isDone?.()) return tick;
    }
    if (isDone) throw new Error(`It did not happen within ${ticks} ticks`);
    return ticks;
  }

  runUntil(status: string, agents: readonly Entity[], ticks = 1800): number {
    return this.run(ticks, () => agents.every((agent) => this.agent(agent).status === status));
  }
}

/** Tests each agent's box against the boxes of the blocks, by the public API and with no tolerance. */
export function checkNoneInBlocks(world: World): void {
  const blocks = world.resource(VoxelWorld);
  world.query(CrowdAgent, Transform).each((entity, { radius, height, status }, { x, y, z }) => {
    if (status === "unloaded") return;
    for (let cellZ = Math.floor(z - radius); cellZ < z + radius; cellZ++) {
      for (let cellX = Math.floor(x - radius); cellX < x + radius; cellX++) {
        for (let cellY = Math.floor(y); cellY < y + height; cellY++) {
          const { material, boxes } = blocks.blockAt(cellX, cellY, cellZ);
          const isInside = material.solid &&
            boxes.some(({ min, max }) =>
              cellX + min[0] < x + radius && cellX + max[0] > x - radius &&
              cellY + min[1] < y + height && cellY + max[1] > y &&
              cellZ + min[2] < z + radius && cellZ + max[2] > z - radius
            );
          if (isInside) throw new Error(`Agent ${entity} is in a block at ${[x, y, z]}`);
        }
      }
    }
  });
}
