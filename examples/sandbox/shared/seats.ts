export const MAX_SEATS = 256;

/** Gives a seat a player. It does nothing for a seat that has one, or that does not exist. */
export class Join {
  /** The name is cut down to short plain text. Without one, it is named after its seat. */
  constructor(readonly seat: number, readonly name: string = "") {}
}

/** Takes a seat's player away, if it has one. */
export class Leave {
  constructor(readonly seat: number) {}
}
