/** How a server answers what its clients ask for. */
import { type GameBuilder, Schedules, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Build, type Command, CommandRefused, CrateRefused, Dig } from "./events.ts";
import { eyeRay, Gaze, Player, playerAt, REACH } from "./players.ts";
import { Sets } from "./shared.ts";

/** A client's command, which counts only if its player can reach the voxel. */
export class EditRequested {
  constructor(readonly command: Command) {}
}

export function installRequests(game: GameBuilder): void {
  game.register({ EditRequested })
    .addSystem(Schedules.fixedUpdate, checkReach, {
      inSet: Sets.planning,
      reads: [EditRequested, Player, Gaze, Transform],
      writes: [Dig, Build, CommandRefused],
    })
    .addSystem(Schedules.fixedUpdate, forwardCrateRefusals, {
      inSet: Sets.planning,
      after: checkReach,
      reads: [CrateRefused],
      writes: [CommandRefused],
    });
}

function checkReach(world: World): void {
  for (const { command } of world.events(EditRequested)) {
    world.emit(isInReach(world, command) ? command : new CommandRefused(command, "out of reach"));
  }
}

function isInReach(world: World, { seat, voxel }: Command): boolean {
  const player = playerAt(world, seat);
  if (player === undefined) return false;
  const gaps = eyeRay(world, player).origin.map((eye, axis) =>
    Math.max(voxel[axis] - eye, 0, eye - voxel[axis] - 1)
  );
  return gaps.reduce((sum, gap) => sum + gap * gap, 0) <= REACH * REACH;
}

/** A transient event does not replicate, so a client gets each as a `CommandRefused`. */
function forwardCrateRefusals(world: World): void {
  for (const { seat, reason } of world.events(CrateRefused)) {
    world.emit(new CommandRefused({ isDrop: true, seat }, reason));
  }
}
