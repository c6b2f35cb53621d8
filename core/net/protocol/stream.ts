import type { Entity } from "../../ecs/entity/entity.ts";
import type { World } from "../../game/world.ts";
import type { Vec3 } from "../../math/vec3.ts";
import type { Guest } from "../server/options.ts";

/**
 * Data that a package replicates itself, separately for each client. List it in a protocol's
 * `streams`.
 *
 * ```ts
 * import { protocol, type ReplicatedStream } from "@basalt/core/net";
 *
 * const greetings: ReplicatedStream = {
 *   name: "greetings",
 *   openSender: () => ({
 *     beginUpdate() {},
 *     openClient() {
 *       const pending = ["Welcome"];
 *       return { take: () => pending.pop() };
 *     },
 *   }),
 *   receive: (_world, text) => console.log(text),
 * };
 * protocol("Lobby", { streams: [greetings] });
 * ```
 */
export interface ReplicatedStream {
  /** Identifies the stream. The server and the client must agree on it. */
  readonly name: string;
  /** Called once for each run of the server's game, and after a load, a rewind or a failed update. */
  openSender(world: World): StreamSender;
  /**
   * Called on a client with what `take` returned. It runs inside a step, with the rest of the update
   * and before its events are read. `isFirst` is true for the first data since the client joined.
   */
  receive(world: World, data: unknown, isFirst: boolean): void;
}

/** The server's side of a {@linkcode ReplicatedStream}. */
export interface StreamSender {
  /** Called once for each update, before any `take`, even if there are no clients. */
  beginUpdate(): void;
  /**
   * Called each time that a client joins or rejoins. `take` is then called once for each update. It
   * returns plain data, which may hold a `Uint8Array`, or `undefined` to send nothing.
   */
  openClient(): { take(view: ClientView): unknown };
  /** Called when the sender is replaced, or the server closes. */
  dispose?(): void;
}

/** Who a client is, where its interest lies, and how its connection is doing, in one update. */
export interface ClientView {
  /** The client. */
  readonly guest: Guest;
  /** The entity that has the protocol's `player` component with this client's seat. */
  readonly player: Entity | undefined;
  /** The player's position in world space, if interest is by radius and the player has one. */
  readonly position: Readonly<Vec3> | undefined;
  /** The interest radius, or `Infinity` if interest is not by radius. */
  readonly radius: number;
  /**
   * How many of the bytes sent to the client are still queued. It grows when the connection is slower
   * than the updates, so hold back data that can wait while it is high.
   */
  readonly backlogBytes: number;
}
