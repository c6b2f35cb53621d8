import type { Entity, Vec3 } from "@basalt/core";

/**
 * The event of an agent whose status has become `"arrived"`. Read it in `postPhysics`, or in the next
 * step's `fixedUpdate`.
 *
 * ```ts
 * import type { World } from "@basalt/core";
 * import { AgentArrived } from "@basalt/voxel/crowd";
 *
 * export function leaveAtTheExit(world: World): void {
 *   for (const { agent } of world.events(AgentArrived)) world.despawn(agent);
 * }
 * ```
 */
export class AgentArrived {
  /** The entity with the `CrowdAgent`. */
  readonly agent: Entity;
  /** Its target, or `NO_ENTITY` if it was sent to a point. */
  readonly target: Entity;

  /** The engine makes these. */
  constructor(agent: Entity, target: Entity) {
    this.agent = agent;
    this.target = target;
  }
}

/**
 * The event of an agent whose status has become `"blocked"`, or that is still blocked and has met
 * another obstacle.
 *
 * ```ts
 * import type { World } from "@basalt/core";
 * import { VoxelWorld } from "@basalt/voxel";
 * import { AgentBlocked } from "@basalt/voxel/crowd";
 *
 * export function dig(world: World): void {
 *   for (const { obstacle } of world.events(AgentBlocked)) {
 *     if (obstacle) world.resource(VoxelWorld).edit(...obstacle, "empty");
 *   }
 * }
 * ```
 */
export class AgentBlocked {
  /** The entity with the `CrowdAgent`. */
  readonly agent: Entity;
  /** Its target, or `NO_ENTITY` if it was sent to a point. */
  readonly target: Entity;
  /** The block to remove next. There is none if it is behind other agents, or if no block would help. */
  readonly obstacle: Vec3 | undefined;

  /** The engine makes these. */
  constructor(agent: Entity, target: Entity, obstacle: Vec3 | undefined) {
    this.agent = agent;
    this.target = target;
    this.obstacle = obstacle;
  }
}
