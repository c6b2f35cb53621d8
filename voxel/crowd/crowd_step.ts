import type { Columns, Row, Vec3, World } from "@basalt/core";
import { Transform, type TransformFields } from "@basalt/scene";
import { ChunkLoader, loadedColumnsOf } from "../game/chunk_loader.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";
import { checkAgents } from "./check_agents.ts";
import {
  type AgentColumns,
  ARRIVED,
  BLOCKED,
  CrowdAgent,
  IDLE,
  NO_OBSTACLE,
} from "./crowd_agent.ts";
import { CrowdStats } from "./crowd_stats.ts";
import { AgentArrived, AgentBlocked } from "./events.ts";
import { type Member, WAITING } from "./member.ts";
import { accelerate, avoid, findQueues, limitMotion } from "./motion/avoidance.ts";
import { Rooms, widenTurn } from "./motion/corners.ts";
import { chooseDirection } from "./motion/detours.ts";
import { turnTowards } from "./motion/facing.ts";
import { Neighbours } from "./motion/neighbours.ts";
import { findObstacle } from "./motion/obstacles.ts";
import { decideStatus, updateTimers } from "./motion/status.ts";
import { steer } from "./motion/steering.ts";
import { Terrain } from "./motion/terrain.ts";
import { Walker } from "./motion/walking.ts";
import { Roster } from "./roster.ts";
import { Routes } from "./search/routes.ts";
import { TileCache } from "./search/tile_cache.ts";

/** Moves one game's agents. It holds only caches and scratch space, and the state is in the world. */
export class CrowdStep {
  readonly #cache = new TileCache();
  readonly #roster = new Roster();
  readonly #neighbours = new Neighbours();
  readonly #rooms = new Rooms();
  /** After a restore, the routes that it replaced. */
  #lastRoutes: Routes | undefined;
  #mayWarnOfNoLoader = true;

  constructor(readonly searchSteps: number, readonly range: number) {}

  /** The tiles of the game's blocks as they are now, if it has any blocks. */
  tilesOf(world: World): TileCache | undefined {
    const blocks = world.tryResource(VoxelWorld);
    if (!blocks) return undefined;
    this.#cache.follow(internalsOf("move the crowd", blocks).grid);
    return this.#cache;
  }

  /** Rebuilds the searches after a restore. */
  resume(world: World): void {
    const cache = this.tilesOf(world);
    const routes = world.resource(Routes);
    if (cache) routes.resume(cache, this.#lastRoutes);
    this.#lastRoutes = routes;
  }

  run(world: World): void {
    const rows = world.query(CrowdAgent, Transform).rows();
    const routes = this.#lastRoutes = world.resource(Routes);
    const stats = world.resource(CrowdStats);
    checkAgents(world, rows);
    stats.steps = stats.waiting = 0;
    if (rows.length === 0) {
      this.#roster.clear(routes);
      stats.searches = 0;
      return;
    }
    const cache = this.tilesOf(world);
    if (!cache) {
      throw new Error(
        "Cannot move the crowd: the game has no VoxelWorld. Add installVoxels(...) to its features",
      );
    }
    cache.setLoaded(cache.grid.layout.isEndless ? loadedColumnsOf(world) : undefined);
    if (cache.grid.layout.isEndless) this.#warnOfNoLoader(world, rows);
    const terrain = new Terrain(cache);
    this.#roster.gather(world, rows, routes, terrain);

    const { members, count } = this.#roster;
    stats.waiting = steerAll(members, count);
    const limits = { range: this.range, stepsPerSearch: routes.stepsPerSearch };
    stats.steps = routes.search(cache, limits, this.searchSteps);
    stats.searches = routes.searchCount;

    this.#neighbours.find(members, count);
    findQueues(members, this.#neighbours);
    decideAll(members, count, this.#rooms, world.dt);
    avoid(members, count, this.#neighbours, world.dt);
    moveAll(world, members, count, new Walker(terrain, world.dt));
  }

  /** Agents with nowhere to go need no loader, and a server's last player may take the only one. */
  #warnOfNoLoader(world: World, rows: readonly Row[]): void {
    this.#mayWarnOfNoLoader &&= world.query(ChunkLoader).count() === 0;
    if (!this.#mayWarnOfNoLoader || !hasDestination(world, rows)) return;
    this.#mayWarnOfNoLoader = false;
    console.warn(
      "No CrowdAgent moves: in an endless world agents move only near a ChunkLoader, and there " +
        "is none. Give one to the player",
    );
  }
}

/** An agent that is not loaded keeps a target that has been despawned. */
function hasDestination(world: World, rows: readonly Row[]): boolean {
  const { target, hasGoal } = world.columns(CrowdAgent);
  for (let index = 0; index < rows.length; index++) {
    if (hasGoal[rows[index]] === 1 || world.isAlive(target[rows[index]])) return true;
  }
  return false;
}

/** Gives how many agents wait for their search. */
function steerAll(members: readonly Member[], count: number): number {
  let waiting = 0;
  for (let index = 0; index < count; index++) {
    const member = members[index];
    steer(member);
    if (member.guidance === WAITING) waiting++;
  }
  return waiting;
}

function decideAll(members: readonly Member[], count: number, rooms: Rooms, dt: number): void {
  rooms.clear();
  for (let index = 0; index < count; index++) {
    const member = members[index];
    member.directionX = member.headingX;
    member.directionZ = member.headingZ;
    widenTurn(member, rooms);
    chooseDirection(member);
    decideStatus(member);
    accelerate(member, dt);
  }
}

function moveAll(world: World, members: readonly Member[], count: number, walker: Walker): void {
  const agent = world.columns(CrowdAgent);
  const transform = world.columns(Transform);
  for (let index = 0; index < count; index++) {
    const member = members[index];
    limitMotion(member, walker.dt);
    walker.walk(member);
    writeMotion(member, agent, transform, walker.dt);
    if (member.status === BLOCKED) reportBlocked(world, member, agent, walker.terrain);
    else agent.obstacleY[member.row] = NO_OBSTACLE;
    if (member.status === ARRIVED && member.oldStatus !== ARRIVED) {
      world.emit(new AgentArrived(world.entityAt(member.row), agent.target[member.row]));
    }
  }
}

function writeMotion(
  member: Member,
  agent: AgentColumns,
  transform: Columns<TransformFields>,
  dt: number,
): void {
  const { row, x, z, headingX, headingZ } = member;
  const progress = (x - transform.x[row]) * headingX + (z - transform.z[row]) * headingZ +
    Math.abs(member.y - transform.y[row]);
  updateTimers(member, progress, dt);
  agent.heldUpFor[row] = member.heldUpFor;
  agent.stuckFor[row] = member.stuckFor;
  agent.statusCode[row] = member.status;
  agent.vx[row] = member.vx;
  agent.vy[row] = member.vy;
  agent.vz[row] = member.vz;
  transform.x[row] = x;
  transform.y[row] = member.y;
  transform.z[row] = z;
  if (member.status === IDLE) return;
  // An agent that has stopped looks at its target entity, or at what it is blocked from.
  const isWatching = member.status === BLOCKED || !member.isWalking && !member.route!.isToPoint;
  if (!isWatching && !member.isWalking) return;
  const lookX = isWatching ? member.destinationX - x : headingX + member.vx;
  const lookZ = isWatching ? member.destinationZ - z : headingZ + member.vz;
  turnTowards(transform, row, lookX, lookZ, agent.turnSpeed[row], dt);
}

function reportBlocked(world: World, member: Member, agent: AgentColumns, terrain: Terrain): void {
  const { row } = member;
  const hasObstacle = findObstacle(member, terrain);
  const { hitX, hitY, hitZ } = terrain;
  const isAnother = hasObstacle &&
    (agent.obstacleX[row] !== hitX || agent.obstacleY[row] !== hitY ||
      agent.obstacleZ[row] !== hitZ);
  agent.obstacleY[row] = hasObstacle ? hitY : NO_OBSTACLE;
  if (hasObstacle) {
    agent.obstacleX[row] = hitX;
    agent.obstacleZ[row] = hitZ;
  }
  if (member.oldStatus === BLOCKED && !isAnother) return;
  const obstacle: Vec3 | undefined = hasObstacle ? [hitX, hitY, hitZ] : undefined;
  world.emit(new AgentBlocked(world.entityAt(row), agent.target[row], obstacle));
}
