import { distance } from "../shared/ground.ts";
import { findKind, type Level } from "../shared/level.ts";
import { LevelError } from "./level_error.ts";
import { MAX_CREEPS_PER_WAVE, MAX_GAME_SECONDS, MIN_LEG_METRES } from "./limits.ts";

/** Checks what only several fields together can get wrong. */
export function crossCheck(level: Level): void {
  checkNames(level, "creeps");
  checkNames(level, "towers");
  checkPath(level);
  checkGroups(level);
  checkDuration(level);
}

function checkNames(level: Level, field: "creeps" | "towers"): void {
  const names = level[field].map(({ name }) => name);
  names.forEach((name, index) => {
    if (names.indexOf(name) === index) return;
    throw new LevelError(`${field}[${index}].name repeats "${name}"`);
  });
}

function checkPath(level: Level): void {
  const leg = legLengths(level).findIndex((metres) => metres < MIN_LEG_METRES);
  if (leg < 0) return;
  throw new LevelError(`path[${leg + 1}] must be at least ${MIN_LEG_METRES} from path[${leg}]`);
}

function checkGroups({ waves, creeps }: Level): void {
  waves.forEach(({ groups }, wave) => {
    let total = 0;
    groups.forEach(({ creep, count }, group) => {
      const field = `waves[${wave}].groups[${group}]`;
      if (!findKind(creeps, creep)) {
        const known = creeps.map(({ name }) => name).join(", ");
        throw new LevelError(`${field}.creep is "${creep}", which is not in creeps. Use ${known}`);
      }
      total += count;
      if (total > MAX_CREEPS_PER_WAVE) {
        throw new LevelError(`${field}.count takes its wave past ${MAX_CREEPS_PER_WAVE} creeps`);
      }
    });
  });
}

/** Assumes the worst: each wave's slowest creep starts last, and is chilled all the way. */
function checkDuration(level: Level): void {
  const metres = legLengths(level).reduce((sum, leg) => sum + leg);
  const chill = Math.min(
    ...level.towers.flatMap(({ tiers }) => tiers)
      .map(({ attack }) => attack.type === "frost" ? attack.speedFactor : 1),
  );
  let seconds = 0;
  level.waves.forEach(({ delay, groups }, wave) => {
    const slowest = Math.min(...groups.map(({ creep }) => findKind(level.creeps, creep)!.speed));
    const spawning = groups.reduce((sum, { count, interval }) => sum + count * interval, 0);
    seconds += delay + spawning + metres / (slowest * chill);
    if (seconds <= MAX_GAME_SECONDS) return;
    throw new LevelError(
      `waves[${wave}] could end ${Math.ceil(seconds)} seconds into the game, past the limit of ` +
        `${MAX_GAME_SECONDS}. Use fewer waves, faster creeps or a shorter path`,
    );
  });
}

function legLengths({ path }: Level): number[] {
  return path.slice(1).map((point, leg) => distance(path[leg], point));
}
