/** The game of `format_1.store.db`. The file holds its digests, so never change its rules. */
import { actions, columns, type GameBuilder, Schedules } from "@basalt/core";
import { protocol } from "@basalt/core/net";

export const Helm = actions("Helm", ["horn", "throttle", "wheel"]);
export const FERRY = protocol("Ferry", { actions: [Helm] });
export const Boat = columns("Boat", { x: "f64", heading: "f32", horns: "u8" });

export class Boarded {
  constructor(readonly seat: number, readonly name: string) {}
}

export class Passenger {
  luggage = { tags: new Set(["blue"]), weights: Float32Array.of(1.5), owner: null };
  constructor(readonly seat: number, readonly name: string) {}
}

export class Fares {
  paid = new Map<string, number[]>();
}

export function installFerry(game: GameBuilder): void {
  game.register({ Boat, Boarded, Passenger, Fares });
  game.world.insert(new Fares());
  game.addSystem(Schedules.startup, (world) => void world.spawn([Boat]));
  game.addSystem(Schedules.fixedUpdate, function sail(world) {
    for (const { seat, name } of world.events(Boarded)) {
      world.spawn([new Passenger(seat, name)]);
      world.resource(Fares).paid.set(name, [world.tick, world.random.range(1, 5)]);
    }
    world.query(Boat).each((_, boat) => {
      boat.x += world.axes(Helm, 1).value("throttle") * world.dt;
      boat.heading += world.axes(Helm, 1).delta("wheel");
      if (world.buttons(Helm, 1).justPressed("horn")) boat.horns++;
    });
  });
}
