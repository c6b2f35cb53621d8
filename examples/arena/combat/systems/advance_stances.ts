import type { World } from "@basalt/core";
import { Swung } from "../../shared/events.ts";
import { Fighter } from "../../shared/fighter.ts";

const NEXT = {
  windup: "strike",
  strike: "recover",
  recover: "ready",
  roll: "ready",
  stagger: "ready",
} as const;

export function advanceStances(world: World): void {
  world.query(Fighter).each((entity, fighter) => {
    const { stance } = fighter;
    const { current } = stance;
    stance.tick(world.dt);
    if (current === "ready" || fighter.ticks < fighter.build.ticks[current]) return;
    stance.go(NEXT[current]);
    if (current !== "windup") return;
    fighter.met = [];
    world.emit(new Swung(entity));
  });
}
