/**
 * Random scripts of everything that can happen to a hierarchy, and a game that plays them.
 *
 * @module
 */
import { type Entity, type Feature, Game, rowOf, Schedules, type World } from "@basalt/core";
import {
  installMovement,
  installTransforms,
  markMoved,
  Static,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";
import * as fc from "fast-check";
import { angles } from "./fixtures.ts";

const TYPES = { Transform, WorldTransform, Static };
const often = fc.constantFrom(true, true, true, false);
const seldom = often.map((value) => !value);
const index = fc.nat(999);
const sign = fc.constantFrom(1, 1, -1);
/** Few values, so that things often move back to exactly where they were. */
const offset = fc.constantFrom(0, -0, 1, -2.5);

/** Each axis may be mirrored, but all are of one size, so that matrices have no shear. */
const pose = fc.record({
  x: offset,
  y: offset,
  z: offset,
  turn: fc.oneof(fc.constant({}), angles),
  size: fc.constantFrom(1, 1, 0.5, 2),
  signs: fc.tuple(sign, sign, sign),
}).map(({ turn, size, signs, ...position }) => {
  const [scaleX, scaleY, scaleZ] = signs.map((value) => value * size);
  return { ...position, ...turn, scaleX, scaleY, scaleZ };
});

function action<const K extends string, T>(
  kind: K,
  fields: { [F in keyof T]: fc.Arbitrary<T[F]> },
) {
  return fc.tuple(fc.record({ target: index, transient: seldom }), fc.record<T>(fields))
    .map(([common, own]) => ({ kind, ...common, ...own as T }));
}

const link = { parent: fc.option(index, { nil: undefined }), parentIsTransient: fc.boolean() };
const type = fc.constantFrom("Transform", "WorldTransform", "Static");
const spawn = action("spawn", {
  ...link,
  pose,
  rank: index,
  count: fc.constantFrom(1, 1, 3),
  placed: often,
  composed: often,
  fixed: fc.boolean(),
  moving: fc.constantFrom(false, false, false, false, true),
});
const write = action("write", { field: fc.constantFrom("x", "y", "z"), value: offset });
const actions = fc.oneof(
  spawn,
  spawn,
  write,
  write,
  action("turn", { angles }),
  action("mirror", { field: fc.constantFrom("scaleX", "scaleY", "scaleZ") }),
  action("reparent", link),
  action("despawn", {}),
  action("add", { type, pose }),
  action("remove", { type }),
  action("mark", {}),
);

const frames = fc.record({
  actions: fc.array(actions, { maxLength: 5 }),
  by: fc.constantFrom("host", "fixedUpdate", "update"),
  steps: fc.constantFrom(1, 1, 1, 0, 2),
  /** For the test to act on as it likes. */
  flag: fc.boolean(),
});

type Generated<A> = A extends fc.Arbitrary<infer T> ? T : never;
export type Action = Generated<typeof actions>;
export type Frame = Generated<typeof frames>;

export const scripts: fc.Arbitrary<Frame[]> = fc.tuple(
  fc.array(spawn, { minLength: 3, maxLength: 10 }),
  fc.array(frames, { maxLength: 25, size: "max" }),
).map(([actions, rest]) => [{ actions, by: "host", steps: 1, flag: false }, ...rest]);

export interface StageOptions {
  /** Whether to call `markMoved` after each change to a `Static` entity's `Transform`. */
  readonly marks: boolean;
  readonly reverseFeatures?: boolean;
  /** Called when the host has given an entity a `WorldTransform`. */
  readonly onPlaced?: (world: World, entity: Entity) => void;
}

export class Stage {
  readonly world: World;
  readonly #game: Game;
  /** A parent's is below its child's, so no cycle can be asked for. Rows come in any order. */
  readonly #ranks = new Map<Entity, number>();
  #frame: Frame | undefined;

  constructor(readonly options: StageOptions) {
    const director: Feature = (game) =>
      game.addSystem(Schedules.fixedUpdate, () => this.#act("fixedUpdate"))
        .addSystem(Schedules.fixedUpdate, () => this.#markStaticMovers(false))
        .addSystem(Schedules.update, () => this.#act("update"))
        .addSystem(Schedules.update, () => this.#markStaticMovers(true));
    const features = [installTransforms(), installMovement(), director];
    // A step that floats hold exactly, so that each frame runs just the steps it asks for.
    this.#game = Game.boot({
      features: options.reverseFeatures ? features.reverse() : features,
      fixedDelta: 1 / 64,
    });
    this.world = this.#game.world;
  }

  play(frame: Frame): void {
    this.#frame = frame;
    this.#act("host");
    this.#game.frame(frame.steps / 64);
  }

  #markStaticMovers(transient: boolean): void {
    if (!this.options.marks) return;
    const movers = this.world.query(Velocity, Static);
    (transient ? movers.transient() : movers).each((entity) => markMoved(this.world, entity));
  }

  #act(by: Frame["by"]): void {
    if (this.#frame?.by !== by) return;
    for (const action of this.#frame.actions) this.#apply(action, by === "host");
    this.#frame = undefined;
  }

  readonly #spawned: [simulated: Entity[], transient: Entity[]] = [[], []];

  #pick(index: number | undefined, transient: boolean): Entity | undefined {
    const alive = this.#spawned[Number(transient)].filter((entity) => this.world.isAlive(entity));
    return index === undefined ? undefined : alive[index % alive.length];
  }

  #apply(action: Action, byHost: boolean): void {
    const { world } = this;
    const { transient } = action;
    const parent = "parent" in action
      ? this.#pick(action.parent, transient && action.parentIsTransient)
      : undefined;
    const parentRank = parent === undefined ? -1 : this.#ranks.get(parent)!;
    if (action.kind === "spawn") {
      for (let made = 0; made < action.count; made++) {
        const entity = world.spawn([
          action.placed ? [Transform.from(action.pose)] : [],
          action.composed ? [WorldTransform] : [],
          action.fixed ? [Static] : [],
          action.moving ? [Velocity({ vy: 3 })] : [],
        ], { parent, transient });
        this.#ranks.set(entity, parentRank + 1 + action.rank);
        this.#spawned[Number(transient)].push(entity);
        if (byHost && action.composed) this.options.onPlaced?.(world, entity);
      }
      return;
    }
    const entity = this.#pick(action.target, transient);
    if (entity === undefined) return;
    switch (action.kind) {
      case "reparent":
        if (parentRank < this.#ranks.get(entity)!) world.setParent(entity, parent);
        return;
      case "despawn":
        return void world.despawn(entity);
      case "mark":
        return markMoved(world, entity);
      case "add":
        world.add(
          entity,
          action.type === "Transform" ? Transform.from(action.pose) : TYPES[action.type],
        );
        if (byHost && action.type === "WorldTransform") this.options.onPlaced?.(world, entity);
        break;
      case "remove":
        world.remove(entity, TYPES[action.type]);
        break;
      default: {
        if (!world.has(entity, Transform)) return;
        const columns = world.columns(Transform);
        const row = rowOf(entity);
        if (action.kind === "write") columns[action.field][row] = action.value;
        else if (action.kind === "mirror") columns[action.field][row] *= -1;
        else world.get(entity, Transform).setEuler(action.angles);
      }
    }
    if ("type" in action && action.type !== "Transform") return;
    if (this.options.marks && world.has(entity, Static)) markMoved(world, entity);
  }
}
