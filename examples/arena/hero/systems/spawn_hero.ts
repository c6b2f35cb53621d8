import type { World } from "@basalt/core";
import { worldPoseOf } from "@basalt/scene";
import { fighterBundle, Hero } from "../../shared/fighter.ts";
import { Start } from "../../shared/progress.ts";

export function spawnHero(world: World): void {
  world.spawn([fighterBundle("hero", worldPoseOf(world, world.single(Start))), new Hero()]);
}
