import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { LOWEST_Y } from "../../shared/bodies.ts";
import { FellOut } from "../../shared/events.ts";
import { Crate } from "../data/components.ts";

export function removeFallenCrates(world: World): void {
  world.query(Transform).having(Crate).each((crate, at) => {
    if (at.y >= LOWEST_Y) return;
    world.despawn(crate);
    world.emit(new FellOut(crate));
  });
}
