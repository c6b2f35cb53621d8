import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { CreepHit } from "../../shared/events.ts";
import { approach } from "../../shared/ground.ts";
import { Bolt } from "../data/components.ts";
import { BOLT_SPEED } from "../data/config.ts";

export function flyBolts(world: World): void {
  world.query(Bolt).each((entity, bolt) => {
    const aim = world.get(bolt.target, Transform);
    bolt.lookAt(aim.x, bolt.y, aim.z);
    if (approach(bolt, aim, BOLT_SPEED * world.dt) === undefined) return;
    world.emit(new CreepHit(bolt.target, bolt.damage));
    world.despawn(entity);
  });
}
