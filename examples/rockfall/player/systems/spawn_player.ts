import type { World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Gun, Invulnerability, Player } from "../../shared/components.ts";
import { STRIP_DEPTH } from "../../shared/field.ts";
import { Layer } from "../../shared/layers.ts";
import { PLAYER_HEIGHT, PLAYER_RADIUS } from "../../shared/sizes.ts";
import { GRAVITY_SCALE } from "../data/config.ts";

export function spawnPlayer(world: World): void {
  world.spawn([
    Player,
    Transform({ z: STRIP_DEPTH * 2 / 3 }),
    new Character({
      radius: PLAYER_RADIUS,
      height: PLAYER_HEIGHT,
      gravityScale: GRAVITY_SCALE,
      layers: Layer.player,
      collidesWith: Layer.scenery | Layer.fence | Layer.rock | Layer.pickup,
    }),
    new Invulnerability(),
    new Gun(),
  ]);
}
