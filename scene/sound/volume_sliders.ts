/**
 * The sliders that `GameMenu` shows. They are reached only through a `Volumes` object, so that a
 * page without sound does not include them. `@basalt/ui` supplies the page and makes the elements.
 */
import {
  choose,
  type Levels,
  type Page,
  restoreChoices,
  type VolumeName,
} from "./volume_choices.ts";

/** Preact's `h`. */
type MakeElement = (tag: string, props: object | null, ...children: unknown[]) => unknown;

const LABELS: Readonly<Record<VolumeName, string>> = {
  master: "Volume",
  effects: "Effects",
  music: "Music",
  interface: "Interface",
};

/** A short screen has the sliders in two columns. */
const STYLES = `@layer basalt {
.basalt-volumes { display: grid; grid: auto-flow 36px / auto 1fr; gap: 0 8px; align-items: center; }
.basalt-volumes label { display: contents; }
.basalt-volumes input { width: 100%; height: 90%; margin: 0; accent-color: var(--basalt-accent, #ffc845); }
@media (max-height: 400px) { .basalt-volumes { grid-template-columns: auto 1fr auto 1fr; } }
}`;

/** Adds the function that `loadSettings`, in `@basalt/ui`, looks for on each resource. */
export function offerSliders(volumes: Levels): void {
  function load(page: Page, element: MakeElement): unknown {
    restoreChoices(volumes, page);
    return sliders(volumes, page, element);
  }
  Object.defineProperty(volumes, Symbol.for("basalt.settings"), { value: load });
}

function sliders(volumes: Levels, page: Page, element: MakeElement): unknown {
  const labels = (Object.keys(LABELS) as VolumeName[]).map((name) => {
    const input = element("input", {
      type: "range",
      step: 5,
      value: Math.round(100 * volumes[name]),
      onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
        choose(volumes, page, name, Number(currentTarget.value) / 100),
    });
    return element("label", null, LABELS[name], input);
  });
  return element("div", { class: "basalt-volumes" }, element("style", null, STYLES), ...labels);
}
