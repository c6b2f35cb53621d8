/**
 * A large game in which everything that the engine's passes must cope with happens at random.
 *
 * @module
 */
import { type Entity, Game, GameRandom, isTransient, type Snapshot } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import {
  Camera,
  CullState,
  installInterpolation,
  installMovement,
  markMoved,
  markTeleported,
  Renderable,
  Static,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";

const ODD_NUMBERS = [0, -0, NaN, Infinity, -Infinity, 1e300, 5e-324, -1];
const FIELDS = Object.keys(Transform.fields) as (keyof typeof Transform.fields)[];

export class Crowd {
  readonly game: Game;
  readonly #random: GameRandom;
  /** In order of spawning. A parent comes before its child, so no cycle can be asked for. */
  #entities: Entity[] = [];
  #kept: [Snapshot, Entity[]] | undefined;

  constructor(seed: number, options: { readonly simd?: boolean }) {
    const culling = installCulling({ activeDistance: 30, hysteresisMargin: 3 });
    const features = [installMovement(), culling, installInterpolation()];
    this.game = Game.boot({ features, ...options });
    const random = this.#random = new GameRandom(seed);
    for (let count = random.int(1, 3); count > 0; count--) {
      const lens = random.chance(0.3)
        ? Camera.orthographic({ viewHeight: 30 })
        : Camera.perspective();
      const eye = Transform.from({ yaw: random.range(-3, 3), pitch: random.range(-1, 1) });
      this.game.world.spawn([eye, lens, Velocity({ vx: 40 })]);
    }
    this.#spawn(2200);
  }

  /** Changes the world, and runs a frame of up to two steps. */
  play(): void {
    const random = this.#random;
    const { game } = this;
    const { world } = game;
    if (random.chance(0.5)) this.#spawn(random.pick([1, 40, 40, 3500]));
    for (let count = random.pick([0, 5, 300]); count > 0; count--) this.#change();
    if (random.chance(0.15)) this.#kept = [game.snapshot(), [...this.#entities]];
    else if (this.#kept && random.chance(0.2)) {
      game.restore(this.#kept[0]);
      this.#entities = [...this.#kept[1]];
    }
    this.#entities = this.#entities.filter((entity) => world.isAlive(entity));
    game.frame(random.pick([0, 0.004, 1 / 60, 0.025]));
  }

  #spawn(count: number): void {
    const random = this.#random;
    const { world } = this.game;
    while (count > 0) {
      // Alike entities come in runs, which make long spans, siblings and deep chains.
      const run = Math.min(count, random.pick([1, 2, 3, 9, 70, 1300]));
      const shape = random.pick(["roots", "roots", "siblings", "chain"]);
      const types = [Velocity, CullState, Renderable, WorldTransform]
        .filter(() => random.chance(0.7));
      const isStatic = random.chance(0.2);
      const isPlaced = random.chance(0.92);
      let parent = shape === "roots" ? undefined : this.#entities[this.#pickIndex()];
      const transient = (parent !== undefined && isTransient(parent)) || random.chance(0.1);
      for (let made = 0; made < run; made++, count--) {
        const parts = [
          isPlaced ? [this.#transform(shape === "roots" ? 80 : 2)] : [],
          types.map((type) => this.#partOf(type)),
          isStatic ? [Static] : [],
        ];
        const entity = world.spawn(parts, { parent, transient });
        this.#entities.push(entity);
        if (shape === "chain") parent = made % 90 === 89 ? undefined : entity;
      }
    }
  }

  #change(): void {
    const random = this.#random;
    const { world } = this.game;
    const index = this.#pickIndex();
    const entity = this.#entities[index];
    if (!world.isAlive(entity ?? 0)) return;
    const type = random.pick([Transform, Velocity, CullState, Renderable, WorldTransform, Static]);
    const earlier = this.#entities[Math.floor(index * random.next())];
    const canAdopt = earlier !== entity && (isTransient(entity) || !isTransient(earlier));
    random.pick([
      () => world.despawn(entity),
      () => world.remove(entity, type),
      () => world.add(entity, type === Transform ? this.#transform(80) : this.#partOf(type)),
      () => world.setParent(entity, canAdopt ? earlier : undefined),
      () => markMoved(world, entity),
      () => markTeleported(world, entity),
      () => world.tryGet(entity, Transform)?.setEuler({ yaw: random.range(-3, 3) }),
      () => {
        const transform = world.tryGet(entity, Transform);
        if (transform) transform[random.pick(FIELDS)] = this.#number(2);
      },
    ])();
  }

  #pickIndex(): number {
    return Math.floor(this.#entities.length * this.#random.next());
  }

  #number(size: number): number {
    const random = this.#random;
    return random.chance(0.01) ? random.pick(ODD_NUMBERS) : random.range(-size, size);
  }

  #transform(spread: number) {
    const random = this.#random;
    const turn = [0, 0, 0, 0].map(() => random.range(-1, 1));
    const length = Math.sqrt(turn.reduce((sum, part) => sum + part * part, 0));
    const [qx, qy, qz, qw] = turn.map((part) => part / length);
    const [x, y, z] = [0, 0, 0].map(() => this.#number(spread));
    const [scaleX, scaleY, scaleZ] = [0, 0, 0].map(() => random.pick([1, 1, 1, -1, 0.9, 1.1]));
    return Transform({ x, y, z, qx, qy, qz, qw, scaleX, scaleY, scaleZ });
  }

  #partOf(type: object): object {
    if (type === Velocity) return Velocity({ vx: this.#number(60), vy: -0, vz: this.#number(60) });
    if (type !== Renderable) return type;
    return Renderable({ centerX: this.#number(2), halfY: this.#number(5), halfZ: this.#number(1) });
  }
}
