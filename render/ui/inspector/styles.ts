import { useLayoutEffect } from "preact/hooks";
import { addStyles } from "../shell/styles.ts";

/** The inspector's CSS. It is in a cascade layer, so that the page's own rules override it. */
const STYLES = `@layer basalt {
.basalt-beside-errors, .basalt-beside-errors > div {
  position: absolute; inset: 0; z-index: 14; overflow: hidden; pointer-events: none;
}
.basalt-inspector, .basalt-recording-bar {
  position: absolute; box-sizing: border-box; pointer-events: auto; color: #dde4f0;
  font: 12px/1.4 ui-monospace, monospace; background: #0d1119f0; color-scheme: dark;
}
.basalt-inspector {
  inset: 0 0 0 auto; display: flex; flex-direction: column; gap: 6px; width: min(420px, 100%);
  padding: 8px 10px; overflow: auto; user-select: text; -webkit-user-select: text;
}
.basalt-inspector > * { flex: none; }
:is(.basalt-inspector, .basalt-recording-bar) :where(button, input[type=search]) {
  min-height: 0; padding: 3px 8px; border: 0; border-radius: 4px; color: inherit; font: inherit;
  background: #273044;
}
.basalt-inspector input[type=search] { flex: 1; min-width: 0; }
.basalt-inspector :is([aria-selected=true], [aria-pressed=true]) { color: #1c1503; background: #ffc845; }
:is(.basalt-inspector, .basalt-recording-bar) :is(pre, p, h3) {
  margin: 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere;
}
.basalt-inspector :is(.basalt-list, .basalt-entities, .basalt-events) { flex: 1 0 0; min-height: 60px; }
.basalt-list, .basalt-events, .basalt-details { overflow: auto; }
.basalt-list { display: flex; flex-direction: column; gap: 2px; }
.basalt-list > * { flex: none; }
.basalt-list > button { overflow: hidden; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
.basalt-entities { display: flex; flex-direction: column; gap: 6px; }
.basalt-entities > .basalt-list > [aria-pressed=true] { position: sticky; top: 0; bottom: 0; }
.basalt-inspector .basalt-entities > .basalt-list { min-width: 0; min-height: 24px; }
.basalt-details { flex: 2 0 0; min-width: 0; padding: 4px 8px; border-radius: 4px; background: #171e2b; }
.basalt-inspector h3 { color: #ffc845; }
@media (max-height: 420px) and (min-width: 500px) {
  .basalt-inspector { width: min(568px, 100%); }
  .basalt-entities { flex-direction: row; }
}
.basalt-fields, .basalt-field { display: block; }
.basalt-field { padding-left: 2ch; }
.basalt-punctuation { display: none; }
.basalt-events > .basalt-fields, .basalt-events > .basalt-fields > * { display: inline; padding: 0; }
.basalt-inspector :is([role=link], [aria-expanded]) { padding: 0; text-align: left; background: none; }
.basalt-inspector [role=link] { color: #8cc4ff; text-decoration: underline; }
.basalt-inspector [aria-expanded]::before { content: "▸ " / ""; color: #ffc845; }
.basalt-inspector [aria-expanded=true]::before { content: "▾ " / ""; }
.basalt-inspector :is(td, th) { font: inherit; text-align: right; }
.basalt-inspector :is(td, th):first-child { text-align: left; overflow-wrap: anywhere; }
.basalt-recording { color: #ff8a80; }
.basalt-recording::before, .basalt-recording-dot {
  content: ""; display: inline-block; width: 8px; height: 8px; margin-right: 5px; border-radius: 50%;
  background: #f0483c;
}
.basalt-recording-dot { position: absolute; top: 2px; right: 2px; margin: 0; }
.basalt-recording-notice { color: #ffc845; }
.basalt-recording-bar {
  top: 0; left: 50%; translate: -50%; justify-content: center; width: max-content;
  max-width: calc(100% - 20px); padding: 4px 8px; border-radius: 0 0 8px 8px;
}
/* The top corners belong to the game's score and Pause button, and here there is no room between. */
@media (max-width: 1000px) { .basalt-recording-bar { top: 68px; border-radius: 8px; } }
}`;

const styled = new WeakSet<Document>();

/** Adds the inspector's styles to the page, once. An adopted sheet comes after the other styles. */
export function useInspectorStyles(): void {
  useLayoutEffect(() => {
    addStyles();
    if (styled.has(document)) return;
    styled.add(document);
    const sheet = new document.defaultView!.CSSStyleSheet();
    sheet.replaceSync(STYLES);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  }, []);
}
