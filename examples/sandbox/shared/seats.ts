export const MAX_SEATS = 256;

/** Gives a seat a player. It does nothing for a seat that has one, or that does not exist. */
export class Join {
  constructor(readonly seat: number) {}
}

/** Takes a seat's player away, if it has one. */
export class Leave {
  constructor(readonly seat: number) {}
}
