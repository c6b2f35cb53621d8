import type { Vec3, World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { type PickupKind, Player } from "../../shared/components.ts";
import { PickupAppeared } from "../../shared/events.ts";
import { HALF_WIDTH, STRIP_DEPTH } from "../../shared/field.ts";
import { pickupBundle } from "../data/bundles.ts";
import { NextPickup } from "../data/components.ts";
import { HEIGHT, KIND_WEIGHTS, LEAST_DISTANCE, MARGIN } from "../data/config.ts";

const KINDS = Object.keys(KIND_WEIGHTS) as PickupKind[];

export function placePickups(world: World): void {
  if (!world.resource(NextPickup).timer.tick(world.dt)) return;
  const { random } = world;
  const player = world.get(world.single(Player), Transform);
  const anyX = (): number => random.range(MARGIN - HALF_WIDTH, HALF_WIDTH - MARGIN);
  let x = anyX();
  while (Math.abs(x - player.x) < LEAST_DISTANCE) x = anyX();
  const position: Vec3 = [x, HEIGHT, random.range(MARGIN, STRIP_DEPTH - MARGIN)];
  const kind = random.weighted(KINDS, (kind) => KIND_WEIGHTS[kind]);
  world.spawn(pickupBundle(kind, position));
  world.emit(new PickupAppeared(position, kind));
}
