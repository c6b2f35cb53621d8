import { useLayoutEffect } from "preact/hooks";
import { addStyles } from "../shell/styles.ts";

/** The inspector's rules. They sit in a layer, so that any rule of the page's own wins over them. */
const STYLES = `@layer basalt {
.basalt-inspector {
  position: absolute; inset: 0 0 0 auto; z-index: 20; display: flex; flex-direction: column; gap: 8px;
  box-sizing: border-box; width: min(420px, 100%); padding: 10px; overflow: auto; pointer-events: auto;
  color: #dde4f0; font: 12px/1.4 ui-monospace, monospace; background: #0d1119f0; user-select: text;
}
.basalt-inspector :is(button, input[type=search]) {
  min-height: 0; padding: 3px 8px; border: 0; border-radius: 4px; color: inherit; font: inherit;
  background: #273044;
}
.basalt-inspector input[type=search] { flex: 1; }
.basalt-inspector :is([aria-selected=true], [aria-pressed=true]) { color: #1c1503; background: #ffc845; }
.basalt-inspector :is(pre, p) { margin: 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
.basalt-list { display: grid; gap: 2px; }
.basalt-list > button { overflow: hidden; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
.basalt-inspector :is(td, th) { font: inherit; text-align: right; }
.basalt-inspector :is(td, th):first-child { text-align: left; overflow-wrap: anywhere; }
}`;

const styled = new WeakSet<Document>();

/** Adds the inspector's styles to the page, once, after those of the other widgets. */
export function useInspectorStyles(): void {
  useLayoutEffect(() => {
    addStyles();
    if (styled.has(document)) return;
    styled.add(document);
    const style = document.createElement("style");
    style.textContent = STYLES;
    document.head.append(style);
  }, []);
}
