import type { Class, ColumnShape, ComponentType } from "../../ecs/component/component.ts";
import { checkName, checkOptions, checkWhole, refuse } from "../../errors/checks.ts";
import type { Actions } from "../../loop/input/input.ts";
import type { System } from "../../loop/schedule/system.ts";
import type { States } from "../../loop/state/state.ts";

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
  /** For a resource: sends it only on joining. The client then keeps it up to date from events. */
  readonly onJoin?: boolean;
}

/** An event that the server's rules emit and that every client receives. */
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
  const lists = ["actions", "components", "resources", "states", "events"] as const;
  checkOptions(action, options, ["version", ...lists, "predict"]);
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
  return Object.freeze({ ...options, name, version });
}

function checkList(action: string, name: string, list: unknown): void {
  if (!Array.isArray(list)) refuse(action, name, "a list", list);
}
