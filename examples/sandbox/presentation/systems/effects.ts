import type { World } from "@basalt/core";
import { scatter } from "../../../common/effects.ts";
import { CommandObeyed, Dig } from "../../shared/commands.ts";

/** Rubble flies from a dug block, and dust from the top of a new one. */
export function showEdits(world: World): void {
  for (const { command } of world.events(CommandObeyed)) {
    const [x, y, z] = command.voxel;
    if (command instanceof Dig) {
      scatter(world, [x + 0.5, y + 0.5, z + 0.5], {
        color: 0x9c8468,
        count: 12,
        size: 0.2,
        speed: 2.8,
      });
    } else {
      const dust = { kind: "smoke", color: 0xf4ecdc, count: 6, size: 0.28, speed: 1.2 } as const;
      scatter(world, [x + 0.5, y + 0.9, z + 0.5], dust);
    }
  }
}
