import type { Class, ColumnShape, ComponentType } from "../../ecs/component/component.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import {
  checkName,
  checkNonNegative,
  checkOptions,
  checkPositive,
  checkWhole,
  refuse,
} from "../../errors/checks.ts";
import type { World } from "../../game/world.ts";
import type { Actions } from "../../loop/input/input.ts";
import type { System } from "../../loop/schedule/system.ts";
import type { States } from "../../loop/state/state.ts";
import type { Vec3Like } from "../../math/vec3.ts";
import type { Guest } from "../server/options.ts";
import type { ReplicatedStream } from "./stream.ts";

/** A replicated component or resource, with its options. */
export interface ReplicatedType {
  /** The type. A class must be registered. */
  readonly type: ComponentType;
  /** The fields to send. By default all. On a client the others have their default values. */
  readonly fields?: readonly string[];
  /** The fields of a class that hold an entity or an array of entities. Not needed for columns. */
  readonly entities?: readonly string[];
  /**
   * The fields to interpolate between updates. By default all float columns, and no fields of a
   * class.
   */
  readonly interpolate?: readonly string[];
  /**
   * Rounds float fields to a multiple of this, and sends their changes as small integers. One number
   * covers every float field, except that a rotation gets at most 0.001 and a scale stays exact. An
   * object gives the precision of each field that it names.
   */
  readonly precision?: number | Readonly<Record<string, number>>;
  /**
   * For a component: who gets it, among the clients that have its entity. `"player"` is the client
   * whose player holds it, or is the nearest player among the holder's ancestors. By default, all.
   */
  readonly to?: "player" | InterestFunction;
  /** For a resource: sends it only on joining. The client then keeps it up to date from events. */
  readonly onJoin?: boolean;
}

/**
 * An event that the server's rules emit. By default, a client receives it if it has all the replicated
 * entities that the event names.
 */
export interface ReplicatedEvent {
  /** Its class, which must be registered. */
  readonly type: Class;
  /** Its fields that hold an entity, or an array of them. */
  readonly entities?: readonly string[];
  /**
   * Marks an event that a predicted system emits. A client drops the server's copy if it refers to
   * that client's character.
   */
  readonly predicted?: boolean;
  /**
   * Who gets it, wherever they are. `"player"` is the client in the event's `seat` field or, if it has
   * none, each client whose player is one of its `entities` or owns one.
   */
  readonly to?:
    | "player"
    | ((guest: Guest, event: never, world: World, player: Entity | undefined) => boolean);
  /** Where it happens. It then goes to the clients whose player is within the interest radius. */
  readonly position?: (event: never) => Vec3Like;
}

/** What a client simulates itself, ahead of the server. */
export interface Prediction {
  /** The replicated component whose `seat` field says which seat controls an entity. */
  readonly character: Class<{ readonly seat: number }> | ColumnShape<object>;
  /**
   * The character's predicted components. One that is not in the protocol's `components` is sent
   * only to the character's own client.
   */
  readonly components: readonly (ComponentType | ReplicatedType)[];
  /** The systems that move the character. A client reruns them after each correction. */
  readonly systems: readonly System[];
}

/**
 * Sends each client only the entities that are near its player, and those that have no position.
 *
 * ```ts
 * import { columns } from "@basalt/core";
 * import { protocol } from "@basalt/core/net";
 *
 * const Pilot = columns("Pilot", { seat: "u16" });
 * const Place = columns("Place", { x: "f64", y: "f64" });
 * protocol("Space", {
 *   player: Pilot,
 *   components: [Pilot, Place],
 *   interest: { position: Place, radius: 96 },
 * });
 * ```
 */
export interface RadiusInterest {
  /** The component whose `x`, `y` and `z` fields place an entity. A missing `y` or `z` counts as 0. */
  readonly position: Class<{ readonly x: number }> | ColumnShape<object>;
  /** An entity is sent once it is within this distance of the player. */
  readonly radius: number;
  /** How far beyond `radius` an entity must go before it is removed. By default a tenth of `radius`. */
  readonly hysteresis?: number;
}

/**
 * Says whether a client gets an entity, or one of its components. The server calls it in each update,
 * and it must not change the world. `player` is the client's player, if it has one.
 *
 * ```ts
 * import { columns } from "@basalt/core";
 * import { type InterestFunction, protocol } from "@basalt/core/net";
 *
 * const Card = columns("Card", { seat: "u8", rank: "u8" });
 * const ownCards: InterestFunction = (guest, card, world) => world.get(card, Card).seat === guest.seat;
 * protocol("Poker", { components: [Card], interest: ownCards });
 * ```
 */
export type InterestFunction = (
  guest: Guest,
  entity: Entity,
  world: World,
  player: Entity | undefined,
) => boolean;

/** Options for {@linkcode protocol}. */
export interface ProtocolOptions {
  /** Increase it when the rules change but the types stay the same. By default 1. */
  readonly version?: number;
  /** The input that clients send. */
  readonly actions?: readonly Actions[];
  /**
   * Every simulation entity that has one of these is replicated, with its link to its parent. A
   * relation's pairs reach a client if their targets are replicated too.
   */
  readonly components?: readonly (ComponentType | ReplicatedType)[];
  /** The resources that replicate. */
  readonly resources?: readonly (Class | ReplicatedType)[];
  /** The sets of states that replicate. */
  readonly states?: readonly States[];
  /** The events that replicate. */
  readonly events?: readonly (Class | ReplicatedEvent)[];
  /** What the client predicts. Without it, a client only shows the server's state. */
  readonly predict?: Prediction;
  /**
   * The component whose `seat` field says which entity is a client's **player**. By default
   * `predict.character`.
   */
  readonly player?: Class<{ readonly seat: number }> | ColumnShape<object>;
  /** Which entities each client gets. By default, all of them. */
  readonly interest?: RadiusInterest | InterestFunction;
  /** Data that packages replicate themselves, such as the blocks of a voxel world. */
  readonly streams?: readonly ReplicatedStream[];
}

/** What a server and its clients agree on. It holds no state. */
export interface Protocol extends ProtocolOptions {
  /** Identifies the game. */
  readonly name: string;
}

/** Defines a protocol. The server and the client each check its types against their game. */
export function protocol(name: string, options: ProtocolOptions): Protocol {
  checkName("define a protocol", name);
  const action = `define the protocol ${name}`;
  const lists = ["actions", "components", "resources", "states", "events", "streams"] as const;
  checkOptions(action, options, ["version", ...lists, "predict", "player", "interest"]);
  const { version = 1, predict } = options;
  checkWhole(action, "version", version, 1);
  for (const key of lists) checkList(action, key, options[key] ?? []);
  for (const list of options.actions ?? []) {
    if (list?.kind !== "actions") refuse(action, "each of actions", "what actions() gave", list);
  }
  if (predict !== undefined) {
    checkOptions(action, predict, ["character", "components", "systems"]);
    checkList(action, "predict.components", predict.components);
    checkList(action, "predict.systems", predict.systems);
  }
  checkStreams(action, options.streams ?? []);
  if (options.interest !== undefined) checkInterest(action, options.interest);
  return Object.freeze({ ...options, name, version });
}

function checkStreams(action: string, streams: readonly ReplicatedStream[]): void {
  streams.forEach((stream, index) => {
    const isStream = typeof stream?.name === "string" && typeof stream.openSender === "function" &&
      typeof stream.receive === "function";
    if (!isStream) {
      refuse(action, "each of streams", "an object with name, openSender and receive", stream);
    }
    if (streams.findIndex(({ name }) => name === stream.name) < index) {
      throw new TypeError(`Cannot ${action}: the stream ${stream.name} is listed twice`);
    }
  });
}

function checkInterest(action: string, interest: RadiusInterest | InterestFunction): void {
  if (typeof interest === "function") return;
  if (typeof interest !== "object" || interest === null) {
    refuse(action, "interest", "{ position, radius } or a function", interest);
  }
  checkOptions(action, interest, ["position", "radius", "hysteresis"]);
  checkPositive(action, "interest.radius", interest.radius);
  checkNonNegative(action, "interest.hysteresis", interest.hysteresis ?? 0);
}

function checkList(action: string, name: string, list: unknown): void {
  if (!Array.isArray(list)) refuse(action, name, "a list", list);
}
