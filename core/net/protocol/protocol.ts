import type { Class, ColumnShape, ComponentType } from "../../ecs/component/component.ts";
import { checkName, checkOptions, checkWhole, refuse } from "../../errors/checks.ts";
import type { Actions } from "../../loop/input/input.ts";
import type { System } from "../../loop/schedule/system.ts";
import type { States } from "../../loop/state/state.ts";

/** A component or a resource that replicates, and how. */
export interface ReplicatedType {
  /** The type. A class must be registered. */
  readonly type: ComponentType;
  /** The fields to send. By default all; on a client the rest have their defaults. */
  readonly fields?: readonly string[];
  /** A class's fields that hold an entity, or an array of them. Columns say so themselves. */
  readonly entities?: readonly string[];
  /** The fields that are interpolated between updates. By default the float columns, and nothing of a class. */
  readonly interpolate?: readonly string[];
  /** For a resource: sends it only to a client that joins, which then follows it by events. */
  readonly onJoin?: boolean;
}

/** An event that the server's rules emit, and that every client gets. */
export interface ReplicatedEvent {
  /** Its class, which must be registered. */
  readonly type: Class;
  /** Its fields that hold an entity, or an array of them. */
  readonly entities?: readonly string[];
  /** Says that a predicted system emits it, so a client drops the server's that name its character. */
  readonly predicted?: boolean;
}

/** What a client works out for itself, ahead of the server. */
export interface Prediction {
  /** The replicated component whose `seat` field says who drives an entity. */
  readonly character: Class<{ readonly seat: number }> | ColumnShape<object>;
  /** What is predicted of it. Those that are not among the protocol's go to its own client alone. */
  readonly components: readonly (ComponentType | ReplicatedType)[];
  /** The rules that move it, which a client runs again after each correction. */
  readonly systems: readonly System[];
}

/** Options for {@linkcode protocol}. */
export interface ProtocolOptions {
  /** Raise it when the rules change in a way that the types do not show. By default 1. */
  readonly version?: number;
  /** The input that clients send. */
  readonly actions?: readonly Actions[];
  /** Every simulation entity that has any of these replicates, with its parent. */
  readonly components?: readonly (ComponentType | ReplicatedType)[];
  /** The resources that replicate. */
  readonly resources?: readonly (Class | ReplicatedType)[];
  /** The sets of states that replicate. */
  readonly states?: readonly States[];
  /** The events that replicate. */
  readonly events?: readonly (Class | ReplicatedEvent)[];
  /** Without it, a client only shows what the server says. */
  readonly predict?: Prediction;
}

/** What a server and its clients agree on. It holds no state. */
export interface Protocol extends ProtocolOptions {
  /** Tells one game from another. */
  readonly name: string;
}

/** Defines a protocol. Its types are checked against a game by the server and by the client. */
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
