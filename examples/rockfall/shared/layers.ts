/** Collision layers. Ground and walls are `scenery`; a `fence` stops the player alone. */
export const Layer = { scenery: 1, fence: 2, player: 4, rock: 8, shot: 16, pickup: 32 } as const;
