import { NO_ENTITY, type Row, rowOf, type World } from "@basalt/core";
import { CullState, type Pose, Transform, worldPoseOf } from "@basalt/scene";
import {
  type AgentColumns,
  BLOCKED,
  CrowdAgent,
  hasStopped,
  MOVING,
  NO_OBSTACLE,
  UNLOADED,
} from "./crowd_agent.ts";
import { Member } from "./member.ts";
import { NOTHING, type Terrain } from "./motion/terrain.ts";
import { bodyKeyOf, SIXTEENTHS } from "./search/body.ts";
import { findGoal, voxelCoordinateOf } from "./search/find_goal.ts";
import type { Route } from "./search/route.ts";
import type { Routes } from "./search/routes.ts";

/** Lists the agents that are simulated in a step, and gives each its route. */
export class Roster {
  /** In row order. Only the first `count` are of this step. */
  readonly members: Member[] = [];
  count = 0;
  /** The route that each row had last, which saves looking it up. */
  #lastRoutes: (Route | undefined)[] = [];
  #routes: Routes | undefined;
  readonly #pose = {} as Pose;

  gather(world: World, rows: readonly Row[], routes: Routes, terrain: Terrain): void {
    if (routes !== this.#routes) this.#lastRoutes = [];
    this.#routes = routes;
    const agent = world.columns(CrowdAgent);
    const { x, y, z } = world.columns(Transform);
    const culled = world.query(CrowdAgent, CullState);
    const isActive = culled.count() > 0 ? world.columns(CullState).isActive : undefined;
    const { members } = this;
    const lastCount = this.count;
    this.count = 0;
    routes.begin();
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (isActive && isActive[row] === 0 && culled.includes(row)) continue;
      if (!terrain.isLoaded(x[row], z[row])) {
        agent.statusCode[row] = UNLOADED;
        agent.obstacleY[row] = NO_OBSTACLE;
        agent.vx[row] = agent.vy[row] = agent.vz[row] = 0;
        continue;
      }
      if (this.count === members.length) members.push(new Member());
      const member = members[this.count++];
      member.row = row;
      member.x = x[row];
      member.y = Math.max(0, y[row]);
      member.z = z[row];
      member.radius = agent.radius[row];
      member.height = agent.height[row];
      member.speed = agent.speed[row];
      member.climb = agent.climb[row];
      member.drop = agent.drop[row];
      member.reach = agent.reach[row];
      member.swims = agent.swims[row] === 1;
      member.isWet = terrain.isWet(member.x, member.y, member.z);
      member.oldVx = agent.vx[row];
      member.vy = agent.vy[row];
      member.oldVz = agent.vz[row];
      member.pushX = member.pushZ = 0;
      member.isBehindStopped = member.isAtGroup = member.isHeldUp = false;
      member.isCrowded = false;
      member.closedSectors = member.leftCloseness = member.rightCloseness = 0;
      member.route = member.group = undefined;
      if (agent.target[row] !== agent.lastTarget[row]) retarget(agent, row);
      member.oldStatus = agent.statusCode[row];
      member.heldUpFor = agent.heldUpFor[row];
      member.stuckFor = agent.stuckFor[row];
      if (agent.target[row] !== NO_ENTITY || agent.hasGoal[row] === 1) {
        this.#join(world, agent, member, terrain);
      }
    }
    this.#releaseSpareMembers(lastCount);
    routes.dropUnused();
  }

  /** In place of `gather`, for a step without agents. */
  clear(routes: Routes): void {
    const lastCount = this.count;
    this.count = 0;
    this.#lastRoutes.length = 0;
    routes.begin();
    this.#releaseSpareMembers(lastCount);
    routes.dropUnused();
  }

  /** A route may still list a spare member, which must not keep an old route or search in memory. */
  #releaseSpareMembers(lastCount: number): void {
    const { members, count } = this;
    for (let index = count; index < lastCount; index++) {
      const member = members[index];
      member.route = member.group = member.search = undefined;
    }
    if (members.length > 2 * count + 64) members.length = count;
  }

  #join(world: World, agent: AgentColumns, member: Member, terrain: Terrain): void {
    const { row } = member;
    const route = this.#routeOf(agent, member);
    if (route.memberCount === 0 && !this.#open(world, route, terrain)) {
      if (!world.isAlive(route.target)) agent.target[row] = agent.lastTarget[row] = NO_ENTITY;
      return;
    }
    route.members[route.memberCount++] = member;
    if (hasStopped(member.oldStatus)) route.group.squaredRadii += member.radius * member.radius;
    if (member.oldStatus === BLOCKED) route.group.blockedCount++;
    member.route = route;
    member.group = route.group;
    if (!route.isToPoint) {
      member.destinationX = route.targetX;
      member.destinationY = route.targetY;
      member.destinationZ = route.targetZ;
      return;
    }
    const x = member.destinationX = agent.goalX[row];
    const y = member.destinationY = route.goal.height / SIXTEENTHS;
    const z = member.destinationZ = agent.goalZ[row];
    const isNear = Math.abs(x - member.x) + Math.abs(z - member.z) < 2 * member.radius + 4;
    member.isPointClear = !isNear ||
      terrain.highestTop(x, z, member.radius, y, y + member.height) === NOTHING;
  }

  #routeOf(agent: AgentColumns, { row, radius, height, climb, drop }: Member): Route {
    const body = bodyKeyOf(radius, height, climb, drop, agent.swims[row]);
    const target = agent.target[row];
    const isToPoint = target === NO_ENTITY;
    const x = isToPoint ? voxelCoordinateOf(agent.goalX[row]) : 0;
    const y = isToPoint ? voxelCoordinateOf(agent.goalY[row]) : 0;
    const z = isToPoint ? voxelCoordinateOf(agent.goalZ[row]) : 0;
    const lastRoutes = this.#lastRoutes;
    while (lastRoutes.length <= row) lastRoutes.push(undefined);
    const last = lastRoutes[row];
    if (last && !last.isDropped && last.body.key === body && last.target === target) {
      if (!isToPoint || last.id[2] === x && last.id[3] === y && last.id[4] === z) return last;
    }
    return lastRoutes[row] = this.#routes!.routeFor([body, target, x, y, z]);
  }

  /** Prepares a route for its first agent of the step. It gives false if its target is nowhere. */
  #open(world: World, route: Route, terrain: Terrain): boolean {
    const { target } = route;
    if (!route.isToPoint) {
      if (!world.isAlive(target) || !world.query(Transform).includes(rowOf(target))) return false;
      const { x, y, z } = worldPoseOf(world, target, this.#pose);
      if (!Number.isFinite(x * x + y * y + z * z)) return false;
      route.targetX = x;
      route.targetY = y;
      route.targetZ = z;
    }
    this.#routes!.use(route);
    findGoal(route, terrain);
    return true;
  }
}

/** Forgets what an agent knew of its last destination, now that the game has written its `target`. */
function retarget(agent: AgentColumns, row: Row): void {
  agent.lastTarget[row] = agent.target[row];
  if (agent.target[row] !== NO_ENTITY) agent.hasGoal[row] = 0;
  agent.statusCode[row] = MOVING;
  agent.heldUpFor[row] = agent.stuckFor[row] = 0;
}
