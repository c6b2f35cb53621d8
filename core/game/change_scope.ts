import { Reader } from "../ecs/tracking/reader.ts";
import type { Tracking } from "../ecs/tracking/tracking.ts";
import { ecsOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * Gives one part of a host, such as a widget, its own answers to `changed`, `added` and `removed`,
 * so that it takes no changes from the other parts. What it has seen is transient, and a restart
 * clears it. Each listener of `game.watch` already has one.
 *
 * ```ts
 * import { Game, tag } from "@basalt/core";
 * import { ChangeScope } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * const Wall = tag("Wall");
 * const { world } = Game.boot({ features: [(game) => game.track(Wall)] });
 * const countNew = () => world.query().added(Wall).count();
 * using minimap = new ChangeScope(world);
 * world.spawn([Wall]);
 * assertEquals([countNew(), minimap.read(countNew), minimap.read(countNew)], [1, 1, 1]);
 * minimap.advance();
 * assertEquals(minimap.read(countNew), 0);
 * ```
 */
export class ChangeScope implements Disposable {
  readonly #world: World;
  readonly #reader = new Reader(false);
  /** The owner of the reader's cursors. A restart replaces it. */
  #tracking: Tracking | undefined;

  /** Makes a reader that has seen nothing. It costs nothing until it is asked a question. */
  constructor(world: World) {
    this.#world = world;
  }

  /** Calls `job`, whose questions are this reader's. Each keeps its answer until `advance`. */
  read<T>(job: () => T): T {
    const { tracking } = ecsOf(this.#world);
    if (tracking !== this.#tracking) {
      this.#tracking?.dropCursors(this.#reader);
      this.#tracking = tracking;
    }
    return tracking.askAs(this.#reader, job);
  }

  /** Makes the next answers cover the time since the last ones. */
  advance(): void {
    this.#reader.run++;
  }

  /** Releases its copies of what it has seen. */
  dispose(): void {
    this.#tracking?.dropCursors(this.#reader);
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
