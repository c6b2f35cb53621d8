/** The most that attack at once. The rest circle, so that a crowd can be read. */
export const MAX_ATTACKERS = 2;
/** How far beyond its reach a foe waits its turn, in metres. */
export const WAITING_GAP = 1.4;
/** The seconds between one's attacks. */
export const REST_SECONDS = [0.4, 1.6] as const;
