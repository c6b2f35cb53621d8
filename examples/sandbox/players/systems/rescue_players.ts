import type { World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { LOWEST_Y } from "../../shared/bodies.ts";
import { FellOut } from "../../shared/events.ts";
import { Player } from "../data/components.ts";
import { spawnPoint } from "./spawn_point.ts";

export function rescuePlayers(world: World): void {
  world.query(Character, Transform).having(Player).each((entity, character, at) => {
    if (at.y >= LOWEST_Y) return;
    Object.assign(at, spawnPoint(world));
    character.launch(0);
    world.emit(new FellOut(entity));
  });
}
