/** A point of a path: where the middle of the agent's feet is, in the world. */
export interface PathPoint {
  /** Its x. */
  readonly x: number;
  /** Its height, which is that of a floor or of a step. */
  readonly y: number;
  /** Its z. */
  readonly z: number;
  /**
   * How to get here from the point before: on the level, straight up in front of a step, or straight
   * down just past an edge. The first point's is `"walk"`.
   */
  readonly move: "walk" | "climb" | "drop";
}
