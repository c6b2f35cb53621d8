export class Quarry {
  /** How many rocks are due. It starts at one, so that the game opens with a rock. */
  due = 1;
}
