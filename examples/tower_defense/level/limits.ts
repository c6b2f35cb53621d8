/** The limits that no single field states. Together they bound the work that a level can ask for. */
export const MAX_LEVEL_BYTES = 256 * 1024;
export const MAX_CREEPS_PER_WAVE = 200;
export const MAX_GAME_SECONDS = 2 * 60 * 60;
export const MIN_LEG_METRES = 0.1;
