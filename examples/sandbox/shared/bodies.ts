export const Layers = { blocks: 1, crates: 2, players: 4 } as const;

/** The world has no walls, and what is this low has fallen off its edge. */
export const LOWEST_Y = -16;
