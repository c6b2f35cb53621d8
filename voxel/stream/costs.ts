/** What each kind of work takes of a frame's budget, in which meshing a chunk with faces takes 1. */
export const COSTS = {
  mesh: 1,
  /** Finding that a chunk has no faces, or that its light is the same. */
  skip: 1 / 32,
  /** Handing over a worker's meshes, which the renderer then has to upload. */
  deliver: 1 / 4,
  generateColumn: 4,
  lightColumn: 2,
} as const;
