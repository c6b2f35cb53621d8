import type { World } from "@basalt/core";
import { checkName, checkNonNegative, checkOptions, show } from "@basalt/core/support";
import { NodeRef } from "../node/node_ref.ts";
import { labelOf } from "../stage/label.ts";
import { StageParts } from "../stage/stage_parts.ts";
import { AnimationMixer, type Object3D } from "../three.ts";

/** Options for {@linkcode Animator.play}. */
export interface PlayOptions {
  /** How many game seconds the cross-fade takes. By default 0.2. The first clip needs none. */
  readonly fade?: number;
  /** Whether it goes round, as it does by default, or stays on its last pose. */
  readonly loop?: boolean;
  /** By default 1. */
  readonly speed?: number;
  /** Starts it from the beginning even if it is playing. */
  readonly restart?: boolean;
}

interface Playing {
  time: number;
  weight: number;
  speed: number;
  loop: boolean;
  hasEnded: boolean;
}

/** These are set in the class, which alone can see its private fields. */
let advance: (animator: Animator, node: Object3D, dt: number) => string | undefined;
let hasHadNode: (animator: Animator) => boolean;

/**
 * The transient component that plays the clips in the `animations` of an entity's `NodeRef`, on game time.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Animator, installRender, NodeRef } from "@basalt/render";
 * import * as THREE from "@basalt/render/three";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * const door = new THREE.Group(), rise = new THREE.NumberKeyframeTrack(".position[y]", [0, 1], [0, 2]);
 * door.animations = [new THREE.AnimationClip("open", 1, [rise])];
 * using game = Game.boot({ features: [installRender()] });
 * game.world.spawn([NodeRef(door), new Animator("open", { loop: false })]);
 * game.step(30);
 * assertAlmostEquals(door.position.y, 1);
 * ```
 */
export class Animator {
  /** Keeps it out of digests, snapshots and saves. */
  static readonly transient = true;
  readonly #playing = new Map<string, Playing>();
  #clip: string | undefined;
  #fadeLeft = 0;
  #mixer: AnimationMixer | undefined;

  static {
    advance = (animator, node, dt) => animator.#advance(node, dt);
    hasHadNode = (animator) => animator.#mixer !== undefined;
  }

  /** Makes one that plays a clip, or as yet none. */
  constructor(clip?: string, options?: PlayOptions) {
    if (clip !== undefined) this.play(clip, options);
  }

  /** The clip that is playing, or fading in. */
  get clip(): string | undefined {
    return this.#clip;
  }

  /** How many seconds into that clip it is. Set it to keep a clip in step with the game's own timer. */
  get time(): number {
    return this.#current?.time ?? 0;
  }

  set time(time: number) {
    checkNonNegative("seek in a clip", "time", time);
    if (this.#current) this.#current.time = time;
  }

  /** Whether a clip that does not loop has reached its end. */
  get hasEnded(): boolean {
    return this.#current?.hasEnded ?? false;
  }

  /** Fades to a clip. For the one that is playing it only sets the options, so it may be called every frame. */
  play(clip: string, options: PlayOptions = {}): void {
    const action = "play a clip";
    checkName(action, clip);
    checkOptions(action, options, ["fade", "loop", "speed", "restart"]);
    const { fade = 0.2, loop = true, speed = 1, restart = false } = options;
    checkNonNegative(action, "fade", fade);
    checkNonNegative(action, "speed", speed);
    const known = this.#playing.get(clip), isNew = clip !== this.#clip;
    if (isNew) this.#fadeLeft = this.#clip === undefined ? 0 : fade;
    // A loop that is still fading out goes on from where it is, or it would jump.
    const startsOver = !known || restart || isNew && !loop;
    const progress = startsOver ? { time: 0, hasEnded: false } : known;
    this.#playing.set(this.#clip = clip, { ...progress, weight: known?.weight ?? 0, speed, loop });
  }

  get #current(): Playing | undefined {
    return this.#playing.get(this.#clip!);
  }

  /** Gives the name of a clip that the node lacks, which it then forgets. */
  #advance(node: Object3D, dt: number): string | undefined {
    if (this.#mixer?.getRoot() !== node) this.#mixer = new AnimationMixer(node);
    const mixer = this.#mixer!, share = dt >= this.#fadeLeft ? 1 : dt / this.#fadeLeft;
    this.#fadeLeft = Math.max(0, this.#fadeLeft - dt);
    let missing: string | undefined;
    for (const [name, playing] of this.#playing) {
      const clip = node.animations.find((each) => each.name === name),
        isCurrent = name === this.#clip;
      if (!clip) {
        this.#playing.delete(missing = name);
        continue;
      }
      const { duration } = clip,
        time = playing.time + playing.speed * dt,
        action = mixer.clipAction(clip);
      playing.weight += share * (Number(isCurrent) - playing.weight);
      playing.hasEnded = !playing.loop && time >= duration;
      playing.time = playing.loop && duration > 0 ? time % duration : Math.min(time, duration);
      if (playing.weight === 0 && !isCurrent) {
        action.stop();
        this.#playing.delete(name);
      } else Object.assign(action.play(), { time: playing.time, weight: playing.weight });
    }
    mixer.update(0);
    return missing;
  }
}

export function animate(world: World): void {
  const parts = world.resource(StageParts);
  world.query(Animator, NodeRef).each((entity, animator, { node }) => {
    const missing = advance(animator, node, world.dt);
    if (missing === undefined) return;
    const names = node.animations.map(({ name }) => name).join(", ") || "none";
    parts.failure ??= new Error(
      `Cannot play ${show(missing)} on ${labelOf(world, entity)}: ` +
        `its node has no such clip. It has ${names}`,
    );
  });
  world.query(Animator).without(NodeRef).each((entity, animator) => {
    if (hasHadNode(animator)) return;
    parts.failure ??= new Error(
      `Cannot animate ${labelOf(world, entity)}: it has an Animator, but no NodeRef. ` +
        "Put both on one entity, as in attach([NodeRef(model), new Animator(clip)])",
    );
  });
}
