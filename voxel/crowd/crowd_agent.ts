import { type Columns, columns, type ColumnType, NO_ENTITY, type Vec3 } from "@basalt/core";
import { checkFinite } from "@basalt/core/support";

/**
 * What an agent is doing.
 *
 * - `"idle"`: it has nowhere to go.
 * - `"moving"`: it is on its way, or is waiting for its search.
 * - `"arrived"`: it has its target within `reach`, or is at its point or in the group around that.
 * - `"queued"`: it is behind the agents that have arrived at its target entity.
 * - `"blocked"`: it has no path, and has come as close as it can.
 * - `"unloaded"`: it is outside the world or its loaded chunks, and is not simulated.
 */
export type AgentStatus = "idle" | "moving" | "arrived" | "queued" | "blocked" | "unloaded";

/** The values of the `statusCode` column. Saves hold them, so they cannot change. */
export const IDLE = 0;
export const MOVING = 1;
export const ARRIVED = 2;
export const QUEUED = 3;
export const BLOCKED = 4;
export const UNLOADED = 5;

const STATUSES: readonly AgentStatus[] = [
  "idle",
  "moving",
  "arrived",
  "queued",
  "blocked",
  "unloaded",
];

export function hasStopped(status: number): boolean {
  return status === ARRIVED || status === QUEUED || status === BLOCKED;
}

/** The `obstacleY` of an agent that no block stops. */
export const NO_OBSTACLE = -1;

/** The columns of {@linkcode CrowdAgent}. Lengths are in metres. */
export type CrowdAgentFields = {
  /** Half its width, from 0.05 to 4. By default 0.3. */
  readonly radius: "f64";
  /** From 0.1 to 16. By default 1.8. */
  readonly height: "f64";
  /** In metres per second, up to 50. By default 3. */
  readonly speed: "f64";
  /** The highest step that it goes up, up to 16. By default 1. */
  readonly climb: "f64";
  /** The deepest that it goes down by choice. By default 3. */
  readonly drop: "f64";
  /** How near to a target entity it stops, from centre to centre. By default 1. */
  readonly reach: "f64";
  /** How fast it turns, in radians per second. By default 10. With 0, the rotation is the game's. */
  readonly turnSpeed: "f64";
  /** Whether it enters fluids. By default it does. */
  readonly swims: "bool";
  /** The entity that it follows. It becomes `NO_ENTITY` when that is despawned. */
  readonly target: "entity";
  /** Whether it has a point to go to, which `goTo` sets. A `target` replaces the point. */
  readonly hasGoal: "bool";
  /** The x of that point. */
  readonly goalX: "f64";
  /** Its y. */
  readonly goalY: "f64";
  /** Its z. */
  readonly goalZ: "f64";
  /** Its velocity along x, in metres per second. Write the velocity to knock the agent back. */
  readonly vx: "f64";
  /** Its velocity upwards. */
  readonly vy: "f64";
  /** Its velocity along z. */
  readonly vz: "f64";
  /**
   * What `status` reads. The engine writes it.
   *
   * @internal
   */
  readonly statusCode: "u8";
  /**
   * What `obstacle` reads. The engine writes it.
   *
   * @internal
   */
  readonly obstacleX: "i32";
  /**
   * Likewise. It is -1 if there is no obstacle.
   *
   * @internal
   */
  readonly obstacleY: "i32";
  /**
   * Likewise.
   *
   * @internal
   */
  readonly obstacleZ: "i32";
  /**
   * The seconds for which it has looked for a place in a group. The engine writes it.
   *
   * @internal
   */
  readonly heldUpFor: "f32";
  /**
   * The seconds for which blocks have kept it from moving. The engine writes it.
   *
   * @internal
   */
  readonly stuckFor: "f32";
  /**
   * The `target` that its status is about. The engine writes it.
   *
   * @internal
   */
  readonly lastTarget: "entity";
};

export type AgentColumns = Columns<CrowdAgentFields>;

/** What a view of a {@linkcode CrowdAgent} has besides its columns. */
export interface CrowdAgentMethods {
  /** What it is doing, as of the last step. */
  readonly status: AgentStatus;
  /** While it is blocked, the block beside it to remove next for it to come closer, if there is one. */
  readonly obstacle: Vec3 | undefined;
  /** Sends it to a point, in place of any target. A point in the air means the floor below it. */
  goTo(x: number, y: number, z: number): void;
  /** Clears its target and its point. */
  stop(): void;
}

/**
 * Makes an entity walk over the blocks to a target, among other agents. Its `Transform` is at its
 * feet, in world space. It needs `installCrowd()`.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { CrowdAgent } from "@basalt/voxel/crowd";
 *
 * const { world } = Game.boot();
 * const player = world.spawn([Transform({ x: 20, y: 1, z: 20 })]);
 * const zombie = world.spawn([Transform({ y: 1 }), CrowdAgent({ speed: 2, target: player })]);
 * world.get(zombie, CrowdAgent).goTo(4, 1, 9);
 * ```
 */
export const CrowdAgent: ColumnType<CrowdAgentFields, CrowdAgentMethods> = /* @__PURE__ */ columns<
  CrowdAgentFields,
  CrowdAgentMethods
>("voxel.CrowdAgent", {
  radius: "f64",
  height: "f64",
  speed: "f64",
  climb: "f64",
  drop: "f64",
  reach: "f64",
  turnSpeed: "f64",
  swims: "bool",
  target: "entity",
  hasGoal: "bool",
  goalX: "f64",
  goalY: "f64",
  goalZ: "f64",
  vx: "f64",
  vy: "f64",
  vz: "f64",
  statusCode: "u8",
  obstacleX: "i32",
  obstacleY: "i32",
  obstacleZ: "i32",
  heldUpFor: "f32",
  stuckFor: "f32",
  lastTarget: "entity",
}, {
  defaults: {
    radius: 0.3,
    height: 1.8,
    speed: 3,
    climb: 1,
    drop: 3,
    reach: 1,
    turnSpeed: 10,
    swims: true,
    obstacleY: NO_OBSTACLE,
  },
  methods: {
    get status(): AgentStatus {
      return STATUSES[this.statusCode];
    },
    set status(_: AgentStatus) {
      throw new TypeError(
        "Cannot set an agent's status: the engine decides it. Call stop() to make the agent idle, " +
          "or send it somewhere with goTo() or target",
      );
    },
    get obstacle(): Vec3 | undefined {
      if (this.obstacleY === NO_OBSTACLE) return undefined;
      return [this.obstacleX, this.obstacleY, this.obstacleZ];
    },
    set obstacle(_: Vec3 | undefined) {
      throw new TypeError(
        "Cannot set an agent's obstacle: the engine finds it. Remove the block, or call stop()",
      );
    },
    goTo(x: number, y: number, z: number): void {
      const action = "send an agent to a point";
      checkFinite(action, "x", x);
      checkFinite(action, "y", y);
      checkFinite(action, "z", z);
      const isSame = this.hasGoal && this.goalX === x && this.goalY === y && this.goalZ === z;
      if (isSame && this.target === NO_ENTITY) return;
      this.stop();
      this.hasGoal = true;
      this.goalX = x;
      this.goalY = y;
      this.goalZ = z;
      this.statusCode = MOVING;
    },
    stop(): void {
      this.target = NO_ENTITY;
      this.lastTarget = NO_ENTITY;
      this.hasGoal = false;
      this.statusCode = IDLE;
      this.heldUpFor = this.stuckFor = 0;
      this.obstacleY = NO_OBSTACLE;
    },
  },
});
