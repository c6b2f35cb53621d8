import type { Game, Vec3, World } from "@basalt/core";
import { type Guest, NetServer, type NetServerOptions } from "@basalt/core/net";
import { Build, CommandRefused, CrateRefused, Dig, Join, Leave } from "../events.ts";
import { SANDBOX } from "../online.ts";
import { eyeRay, PALETTE, playerAt, REACH, sanitizeName } from "../players.ts";
import * as v from "valibot";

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
      game.send(joinEventOf(guest));
      options.onJoin?.(guest);
    },
    onRename(guest) {
      // A player's name is fixed, so the seat gets a new player.
      game.send(new Leave(guest.seat));
      game.send(joinEventOf(guest));
      options.onRename?.(guest);
    },
    onLeave(guest, reason) {
      game.send(new Leave(guest.seat));
      options.onLeave?.(guest, reason);
    },
    onCommand: (guest, data) => game.send(toGameEvent(game.world, guest, data)),
  });
  game.watch(({ events }) => forwardCrateRefusals(game, events));
  return server;
}

function joinEventOf({ seat, name }: Guest): Join {
  return new Join(seat, sanitizeName(name) || `Player ${seat}`);
}

/** A transient event does not replicate, so clients get each as a `CommandRefused`. */
function forwardCrateRefusals(game: Game, events: readonly object[]): void {
  for (const event of events) {
    if (event instanceof CrateRefused) {
      game.send(new CommandRefused({ isDrop: true, seat: event.seat }, event.reason));
    }
  }
}

function toGameEvent(world: World, { seat }: Guest, data: unknown): object {
  if (!v.is(editSchema, data)) throw new Error("it sent a command that is no edit");
  const command = "dig" in data
    ? new Dig(data.dig, seat)
    : new Build(data.build, data.material, seat);
  return isInReach(world, seat, command.voxel)
    ? command
    : new CommandRefused(command, "out of reach");
}

function isInReach(world: World, seat: number, voxel: Readonly<Vec3>): boolean {
  const player = playerAt(world, seat);
  if (player === undefined) return false;
  const gaps = eyeRay(world, player).origin.map((eye, axis) =>
    Math.max(voxel[axis] - eye, 0, eye - voxel[axis] - 1)
  );
  return gaps.reduce((sum, gap) => sum + gap * gap, 0) <= REACH * REACH;
}
