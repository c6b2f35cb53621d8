import type { RagdollBone } from "@basalt/physics";

function limbs(side: number, suffix: string): RagdollBone[] {
  const shoulder = 0.31 * side;
  const hip = 0.12 * side;
  const arm = `arm${suffix}`;
  const thigh = `thigh${suffix}`;
  return [
    {
      name: arm,
      parent: "torso",
      from: [shoulder, 1.38, 0],
      to: [shoulder, 1.08, 0],
      radius: 0.09,
    },
    {
      name: `hand${suffix}`,
      parent: arm,
      from: [shoulder, 1.08, 0],
      to: [shoulder, 0.78, 0],
      radius: 0.09,
      hinge: { limits: [0, 2.2] },
    },
    { name: thigh, parent: "torso", from: [hip, 0.88, 0], to: [hip, 0.47, 0], radius: 0.11 },
    {
      name: `shin${suffix}`,
      parent: thigh,
      from: [hip, 0.47, 0],
      to: [hip, 0.02, 0],
      radius: 0.1,
      hinge: { limits: [-2.2, 0] },
    },
  ];
}

/** A person who faces -Z. The ragdolls and the models are both built on it. */
export const SKELETON: readonly RagdollBone[] = [
  { name: "torso", from: [0, 0.88, 0], to: [0, 1.46, 0], radius: 0.19 },
  {
    name: "head",
    parent: "torso",
    from: [0, 1.46, 0],
    to: [0, 1.82, 0],
    radius: 0.17,
    hinge: { limits: [-0.6, 0.6] },
  },
  ...limbs(-1, "L"),
  ...limbs(1, "R"),
];
