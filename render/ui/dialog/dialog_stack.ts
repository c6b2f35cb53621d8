import type { Game } from "@basalt/core";

/** The panels of a game's open dialogs. Only the one in front is shown. */
export class DialogStack {
  /** Maps each panel to whether it is docked, in the order that they opened. */
  readonly #panels = new Map<HTMLElement, boolean>();
  #front: HTMLElement | undefined;

  /** The most recent panel, except that docked panels stay behind the others. */
  get front(): HTMLElement | undefined {
    return this.#front;
  }

  add(panel: HTMLElement, docked: boolean): void {
    this.#panels.set(panel, docked);
    this.#showFront();
  }

  remove(panel: HTMLElement): void {
    this.#panels.delete(panel);
    this.#showFront();
  }

  #showFront(): void {
    const panels = [...this.#panels.keys()];
    this.#front = panels.findLast((panel) => !this.#panels.get(panel)) ?? panels.at(-1);
    for (const panel of panels) {
      const backdrop = panel.parentElement;
      backdrop?.style.setProperty("visibility", panel === this.#front ? "visible" : "hidden");
    }
  }
}

const stacks = new WeakMap<Game, DialogStack>();

export function dialogStackOf(game: Game): DialogStack {
  if (!stacks.has(game)) stacks.set(game, new DialogStack());
  return stacks.get(game)!;
}
