import { StrictMath, type Vec3, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { raycast, VoxelWorld } from "@basalt/voxel";
import { Action } from "../../shared/actions.ts";
import { Build, Dig } from "../../shared/commands.ts";
import { EYE_HEIGHT } from "../../shared/figure.ts";
import { Player } from "../data/components.ts";
import { PALETTE, REACH } from "../data/config.ts";

/** Turns a press into a command for the block that the player looks at. */
export function useHands(world: World): void {
  world.query(Player, Transform).each((_entity, player, at) => {
    const buttons = world.buttons(Action, player.seat);
    if (buttons.justPressed("nextMaterial")) {
      player.material = PALETTE[(PALETTE.indexOf(player.material) + 1) % PALETTE.length];
    }
    const digs = buttons.justPressed("dig");
    if (!digs && !buttons.justPressed("build")) return;

    const level = StrictMath.cos(player.pitch);
    const gaze: Vec3 = [level * at.forwardX, StrictMath.sin(player.pitch), level * at.forwardZ];
    const hit = raycast(world.resource(VoxelWorld), [at.x, at.y + EYE_HEIGHT, at.z], gaze, REACH);
    if (hit === undefined) return;
    const { voxel, normal } = hit;
    const inFront: Vec3 = [voxel[0] + normal[0], voxel[1] + normal[1], voxel[2] + normal[2]];
    world.emit(digs ? new Dig(voxel) : new Build(inFront, player.material));
  });
}
