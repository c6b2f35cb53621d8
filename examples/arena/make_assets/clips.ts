/**
 * A clip for each stance, and `run`. Each lasts a second, and is played at the speed that its stance needs.
 *
 * @module
 */
import { Euler, MathUtils, Quaternion } from "@basalt/render/three";
import type { Node } from "@gltf-transform/core";
import type { Kind } from "../fighter.ts";
import type { GltfFile } from "./gltf_file.ts";

export const HIPS = 0.88;

/** Each bone's rotation in degrees. Pitch swings a hanging limb forward, yaw left, and roll right. */
type Turns = Readonly<Record<string, readonly [pitch: number, yaw?: number, roll?: number]>>;

interface Pose {
  readonly turns: Turns;
  /** How far the hips sink. */
  readonly crouch: number;
}

const GUARD: Turns = {
  armR: [10, 0, 10],
  handR: [70],
  armL: [15, 0, -10],
  handL: [65],
  thighL: [22],
  shinL: [-24],
  thighR: [-4],
  shinR: [-20],
};
const LUNGE: Turns = { thighL: [50], shinL: [-45], thighR: [-22], shinR: [-22] };

const pose = (turns: Turns, crouch = 0.04): Pose => ({ turns: { ...GUARD, ...turns }, crouch });

function stride(ahead: "L" | "R", behind: "L" | "R"): Pose[] {
  const legs = (front: number, frontKnee: number, back: number, backKnee: number): Turns => ({
    torso: [-10],
    [`thigh${ahead}`]: [front],
    [`shin${ahead}`]: [frontKnee],
    [`thigh${behind}`]: [back],
    [`shin${behind}`]: [backKnee],
    [`arm${ahead}`]: [-0.6 * front],
    [`arm${behind}`]: [0.7 * front],
  });
  return [pose(legs(45, -15, -30, -35), 0.09), pose(legs(5, -15, 20, -90), 0.01)];
}

function tumble(angle: number): Pose {
  const tucked: Turns = {
    torso: [-45],
    head: [-30],
    thighL: [105],
    thighR: [105],
    shinL: [-120],
    shinR: [-120],
  };
  return pose({ ...tucked, body: [-angle], armL: [50], armR: [50] }, 0.36);
}

function clipsOf(kind: Kind): Record<string, readonly Pose[]> {
  const ready = pose({});
  const run = [...stride("L", "R"), ...stride("R", "L")];
  // The hero slashes from the side. Foes chop from above, which is easier to see coming.
  const [raised, struck] = kind === "hero"
    ? [
      pose({ torso: [0, -50], head: [0, 45], armR: [70, -75], handR: [25] }),
      pose({
        ...LUNGE,
        torso: [-12, 50],
        head: [0, -40],
        armR: [68, 35],
        handR: [0],
        armL: [-25, 0, -25],
      }, 0.16),
    ]
    : [
      pose({ torso: [18, -15], armR: [165], handR: [35], armL: [45, 0, -30] }),
      pose(
        { ...LUNGE, torso: [-38, 18], head: [25], armR: [72, 10], handR: [0], armL: [-20] },
        0.18,
      ),
    ];
  return {
    ready: [ready, pose({ torso: [-3], handR: [76], handL: [70] }, 0.06), ready],
    run: [...run, run[0]],
    windup: [ready, raised, raised],
    strike: [raised, struck],
    recover: [struck, struck, ready],
    roll: [
      pose({ torso: [-30] }, 0.15),
      ...[70, 150, 230, 310].map(tumble),
      pose({ body: [-360] }, 0.1),
    ],
    stagger: [
      pose({ torso: [30], head: [20], armL: [50, 0, -45], armR: [40, 0, 45] }, 0.08),
      ready,
    ],
  };
}

export function addClips(file: GltfFile, nodes: ReadonlyMap<string, Node>, kind: Kind): void {
  const { document } = file;
  for (const [name, poses] of Object.entries(clipsOf(kind))) {
    const clip = document.createAnimation(name);
    const times = file.accessor("SCALAR", poses.map((_, index) => index / (poses.length - 1)));
    const addTrack = (node: Node, path: "rotation" | "translation", values: number[]): void => {
      const output = file.accessor(path === "rotation" ? "VEC4" : "VEC3", values);
      const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
      clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
    };
    addTrack(
      nodes.get("body")!,
      "translation",
      poses.flatMap(({ crouch }) => [0, HIPS - crouch, 0]),
    );
    for (const [part, node] of nodes) {
      addTrack(
        node,
        "rotation",
        poses.flatMap(({ turns }) => quaternionOf(turns[part])),
      );
    }
  }
}

function quaternionOf([pitch, yaw = 0, roll = 0]: Turns[string] = [0]): number[] {
  const [x, y, z] = [pitch, yaw, roll].map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ")).toArray();
}
