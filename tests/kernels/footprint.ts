/**
 * Prints the megabytes that one scenario costs, in a process of its own that exposes `gc`.
 *
 * @module
 */
import { Game, Schedules, tag } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import {
  CullState,
  installInterpolation,
  installMovement,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";

declare function gc(): void;

const features = [installMovement(), installCulling(), installInterpolation()];
const MOVER = [Transform, Velocity, WorldTransform, CullState];

const SCENARIOS: Record<string, () => number> = {
  // It never yields or collects, as a batch of games would not.
  "dropped games"() {
    let peak = 0;
    for (let count = 0; count < 200; count++) {
      const game = Game.boot({ features });
      game.world.spawnMany(40_000, () => [Transform, Velocity]);
      game.world.query(Transform).each((_, transform) => transform.x++);
      game.world.add(game.world.query().first()!, MOVER);
      game.step();
      if (!game.usesSimd) throw new Error(`Game ${count} got no kernel memory`);
      if (count % 2 === 0) game.dispose();
      peak = Math.max(peak, Deno.memoryUsage().rss);
    }
    return peak;
  },
  "late transform"() {
    const game = Game.boot({ features });
    game.world.spawnMany(200_000, () => []);
    game.step();
    const before = Deno.memoryUsage().rss;
    game.world.spawn(MOVER);
    game.step(3);
    return Deno.memoryUsage().rss - before;
  },
  timers() {
    const Shielded = tag("Shielded");
    const game = Game.boot({
      features: [(game) =>
        game.addSystem(Schedules.fixedUpdate, (world) => {
          if (world.query().count() > 12) world.despawn(world.query().first()!);
          world.add(world.spawn(), Shielded, { removeAfter: 3600 });
        })],
    });
    const heapAfter = (steps: number): number => {
      game.step(steps);
      gc();
      return Deno.memoryUsage().heapUsed;
    };
    const before = heapAfter(5000);
    return heapAfter(40_000) - before;
  },
};

console.log(String(SCENARIOS[Deno.args[0]]() / 1e6));
