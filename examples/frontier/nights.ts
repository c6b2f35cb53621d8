/** The time of day, and the count of nights. A night is lost when all the players are dead at once. */
import { type Feature, Schedules, type World } from "@basalt/core";
import { NightEnded, NightFell } from "./events.ts";
import { Player } from "./players.ts";
import { Dead, Sets } from "./shared.ts";

export const DUSK = 19;
export const DAWN = 5;

export class Calendar {
  /** The number of the present night, or by day of the last one. */
  night = 0;
  survived = 0;
  isNight = false;
  /** How many zombies there are. */
  zombies = 0;

  /** `hours` is the time of day, from 0 to 24. */
  constructor(public hours = 8, readonly daySeconds = 240, readonly nightSeconds = 100) {}

  get secondsPerHour(): number {
    const dayHours = DUSK - DAWN;
    return this.isNight ? this.nightSeconds / (24 - dayHours) : this.daySeconds / dayHours;
  }

  /** Until dusk by day, and until dawn by night. */
  get secondsLeft(): number {
    return ((this.isNight ? DAWN : DUSK) - this.hours + 24) % 24 * this.secondsPerHour;
  }
}

export interface NightOptions {
  /** The time of day at the start. By default 8. Night is from 19 to 5. */
  readonly startHour?: number;
  /** By default 240. */
  readonly daySeconds?: number;
  /** By default 100. */
  readonly nightSeconds?: number;
}

export function installNights({ startHour, daySeconds, nightSeconds }: NightOptions): Feature {
  return (game) => {
    game.register({ Calendar }).addSystem(Schedules.fixedUpdate, passTime, { inSet: Sets.time });
    game.world.insert(new Calendar(startHour, daySeconds, nightSeconds));
  };
}

/** Time stands still while nobody plays, so an empty server survives no night. */
function passTime(world: World): void {
  const players = world.query(Player);
  if (players.count() === 0) return;
  const calendar = world.resource(Calendar);
  const isLost = calendar.isNight && players.without(Dead).count() === 0;
  calendar.hours = isLost ? DAWN : (calendar.hours + world.dt / calendar.secondsPerHour) % 24;

  const isNight = calendar.hours >= DUSK || calendar.hours < DAWN;
  if (isNight === calendar.isNight) return;
  calendar.isNight = isNight;
  if (isNight) {
    world.emit(new NightFell(++calendar.night));
  } else {
    if (!isLost) calendar.survived++;
    world.emit(new NightEnded(calendar.night, !isLost));
  }
}
