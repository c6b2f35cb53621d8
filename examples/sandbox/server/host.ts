import type { Game, Vec3, World } from "@basalt/core";
import { type Guest, NetServer, type NetServerOptions } from "@basalt/core/net";
import * as v from "valibot";
import { SANDBOX } from "../online/protocol.ts";
import { eyeRay } from "../players/aim.ts";
import { PALETTE, REACH } from "../players/data/config.ts";
import { playerAt } from "../players/player_at.ts";
import { plainName } from "../players/systems/plain_name.ts";
import { Build, CommandRefused, Dig } from "../shared/commands.ts";
import { CrateRefused } from "../shared/crate_requests.ts";
import { Join, Leave } from "../shared/seats.ts";

const coordinate = v.pipe(v.number(), v.safeInteger());
const voxel = v.strictTuple([coordinate, coordinate, coordinate]);

/** For scripts. A person digs by input, along a ray that the server casts itself. */
const editSchema = v.union([
  v.strictObject({ dig: voxel }),
  v.strictObject({ build: voxel, material: v.picklist(PALETTE) }),
]);

/** Shares a game of `sandbox` with clients, over any transport. */
export function hostSandbox(
  game: Game,
  options: Omit<NetServerOptions, "onCommand"> = {},
): NetServer {
  const server = new NetServer(game, SANDBOX, {
    ...options,
    onJoin(guest) {
      game.send(joinOf(guest));
      options.onJoin?.(guest);
    },
    onRename(guest) {
      // A player's name is fixed, so the seat gets a new player.
      game.send(new Leave(guest.seat));
      game.send(joinOf(guest));
      options.onRename?.(guest);
    },
    onLeave(guest, reason) {
      game.send(new Leave(guest.seat));
      options.onLeave?.(guest, reason);
    },
    onCommand: (guest, data) => game.send(answerTo(game.world, guest, data)),
  });
  game.watch(({ events }) => forwardCrateRefusals(game, events));
  return server;
}

function joinOf({ seat, name }: Guest): Join {
  return new Join(seat, plainName(name) || `Player ${seat}`);
}

/** A transient event does not replicate, so clients get each as a `CommandRefused`. */
function forwardCrateRefusals(game: Game, events: readonly object[]): void {
  for (const event of events) {
    if (event instanceof CrateRefused) {
      game.send(new CommandRefused({ isDrop: true, seat: event.seat }, event.reason));
    }
  }
}

function answerTo(world: World, { seat }: Guest, data: unknown): object {
  if (!v.is(editSchema, data)) throw new Error("it sent a command that is no edit");
  const command = "dig" in data
    ? new Dig(data.dig, seat)
    : new Build(data.build, data.material, seat);
  return reaches(world, seat, command.voxel)
    ? command
    : new CommandRefused(command, "out of reach");
}

function reaches(world: World, seat: number, voxel: Readonly<Vec3>): boolean {
  const player = playerAt(world, seat);
  if (player === undefined) return false;
  const gaps = eyeRay(world, player).origin.map((eye, axis) =>
    Math.max(voxel[axis] - eye, 0, eye - voxel[axis] - 1)
  );
  return gaps.reduce((sum, gap) => sum + gap * gap, 0) <= REACH * REACH;
}
