export interface BlockGround {
  prepareStep(): void;
}
