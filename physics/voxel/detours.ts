/**
 * Plans the two walks that a follower makes off its path: out of the way of others, and back.
 *
 * @module
 */
import type { PathPoint } from "@basalt/voxel";
import type { Vector } from "../math/isometry.ts";
import { Footing } from "./footing.ts";
import { type LocalRequest, type Occupant, searchLocally, SPACING } from "./local_search.ts";
import { plain } from "../character/vectors.ts";
import { distanceToLine, levelDistance, type Sample, samplesOf } from "./polyline.ts";
import type { Walker } from "./walker.ts";

/** No search starts once those of one step have visited this many places. */
const PLACES_IN_STEP = 3000;
/** How far off characters are taken into account, and how much of a path is looked at, in metres. */
const RANGE = 12;
/** The gap that a character leaves beside another's route. */
const PASSING_GAP = 0.08;
/** How far past the nearest place a detour joins a path, so that it does not turn sharply. */
const JOIN_AHEAD = 1;
/** What a place costs in a follower that will have to move, and in one that must be waited for. */
const LOWER_RANK_COST = 0.3;
const HIGHER_RANK_COST = 1.5;

export function canSearch({ space }: Walker): boolean {
  return space.traffic!.searchedPlaces < PLACES_IN_STEP;
}

export function footingOf(walker: Walker): Footing {
  return new Footing(walker.space, walker, walker.body);
}

/** A walk to the nearest place that is off the routes of all its leaders. */
export function planRetreat(walker: Walker, leaders: readonly Walker[]): Vector[] | undefined {
  const { body } = walker;
  const neighbours = walker.neighbours(RANGE);
  const isLeader = (other: Walker): boolean =>
    leaders.some(({ entity }) => entity === other.entity);
  const keptClear = leaders.map((leader) => ({ line: leader.route, other: leader.body }));
  for (const other of neighbours) {
    if (!other.follower?.leaders.length) continue;
    keptClear.push({ line: other.route.slice(-1), other: other.body });
  }
  return search(walker, {
    occupants: neighbours.map((other) => occupantOf(walker, other, isLeader(other))),
    towards: undefined,
    isGoal: (place) =>
      keptClear.every(({ line, other }) =>
        distanceToLine(place, line, Math.max(body.height, other.height)) >
          body.radius + other.radius + PASSING_GAP
      ),
  });
}

/**
 * Replaces the start of a path with a walk from where the character is, round those that do not give
 * way. Gives whether there is such a walk.
 */
export function planRejoin(walker: Walker, path: PathPoint[]): boolean {
  const follower = walker.follower!;
  const neighbours = walker.neighbours(RANGE);
  const join = joinOf(walker, [follower.anchor, ...path], neighbours);
  if (!join) return false;
  const walk = search(walker, {
    occupants: neighbours.map((other) => occupantOf(walker, other, false)),
    towards: join,
    isGoal: (place) => levelDistance(place, join) <= SPACING && Math.abs(place.y - join.y) < 0.6,
  });
  if (!walk) return false;
  path.splice(0, join.next - 1, ...walk.map(walkTo));
  follower.anchor = plain(walker.at);
  return true;
}

export function walkTo({ x, y, z }: Vector): PathPoint {
  return { x, y, z, move: "walk" };
}

/** The first free place on a line that is a little beyond the character, or else the line's end. */
function joinOf(
  walker: Walker,
  line: readonly Vector[],
  neighbours: readonly Walker[],
): Sample | undefined {
  const { at, body } = walker;
  const samples = samplesOf(line, SPACING, RANGE);
  if (samples.length === 0) return { ...plain(line[line.length - 1]), next: line.length - 1 };
  let nearest = 0;
  while (
    nearest + 1 < samples.length &&
    levelDistance(at, samples[nearest + 1]) < levelDistance(at, samples[nearest])
  ) nearest++;

  const footing = footingOf(walker);
  const fixed = neighbours.filter(isFixed);
  const first = Math.min(samples.length - 1, nearest + JOIN_AHEAD / SPACING);
  return samples.slice(first).find((sample) =>
    footing.nearlyFits(sample.x, sample.y, sample.z) &&
    !(footing.floorAt(sample.x, sample.y, sample.z, 0) < sample.y - 0.5) &&
    !fixed.some((other) => other.isOn(sample, body, 0))
  );
}

/** Whether a character cannot be counted on to move, as far as the traffic knows. */
function isFixed({ follower }: Walker): boolean {
  return follower === undefined;
}

function occupantOf(walker: Walker, other: Walker, isLeader: boolean): Occupant {
  const { at, body } = other;
  const { walkX, walkZ } = other.character;
  const isPassing = (walkX !== 0 || walkZ !== 0) && !other.isOn(walker.at, walker.body, 0.1);
  if (isLeader || isFixed(other) && !isPassing) return { at, body, cost: Infinity };
  const goesFirst = !other.follower || other.rank < walker.rank;
  return { at, body, cost: goesFirst ? HIGHER_RANK_COST : LOWER_RANK_COST };
}

function search(
  walker: Walker,
  request: Pick<LocalRequest, "occupants" | "towards" | "isGoal">,
): Vector[] | undefined {
  const { body, at: from, space } = walker;
  const { walk, visitedPlaces } = searchLocally({
    footing: footingOf(walker),
    body,
    from,
    ...request,
  });
  space.traffic!.searchedPlaces += visitedPlaces;
  return walk;
}
