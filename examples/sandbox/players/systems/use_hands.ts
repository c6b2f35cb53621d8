import type { Vec3, World } from "@basalt/core";
import { Action } from "../../shared/actions.ts";
import { Build, Dig } from "../../shared/commands.ts";
import { requestCrate } from "../../shared/crate_requests.ts";
import { aimedBlock, eyeRay } from "../aim.ts";
import { Player } from "../data/components.ts";
import { DROP_DISTANCE, PALETTE } from "../data/config.ts";

/** Turns presses into requests, which the editing and crates features may refuse. */
export function useHands(world: World): void {
  world.query(Player).each((entity, player) => {
    const buttons = world.buttons(Action, player.seat);
    if (buttons.justPressed("next")) {
      player.material = PALETTE[(PALETTE.indexOf(player.material) + 1) % PALETTE.length];
    }
    // Any other number, which a client may send, chooses nothing.
    const chosen = PALETTE[world.axes(Action, player.seat).value("next") - 1];
    if (chosen !== undefined) player.material = chosen;
    if (buttons.justPressed("drop")) {
      const { origin, direction } = eyeRay(world, entity);
      requestCrate(world, along(origin, direction, DROP_DISTANCE), player.seat);
    }
    const digs = buttons.justPressed("dig");
    const hit = digs || buttons.justPressed("build") ? aimedBlock(world, entity) : undefined;
    if (hit === undefined) return;
    const { voxel, normal } = hit;
    const { material, seat } = player;
    world.emit(digs ? new Dig(voxel, seat) : new Build(along(voxel, normal, 1), material, seat));
  });
}

function along([x, y, z]: Vec3, [dx, dy, dz]: Vec3, distance: number): Vec3 {
  return [x + dx * distance, y + dy * distance, z + dz * distance];
}
