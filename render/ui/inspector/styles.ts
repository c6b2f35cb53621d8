import { useLayoutEffect } from "preact/hooks";
import { addStyles } from "../shell/styles.ts";

/** The inspector's CSS. It is in a cascade layer, so that the page's own rules override it. */
const STYLES = `@layer basalt {
.basalt-beside-errors, .basalt-beside-errors > div {
  position: absolute; inset: 0; z-index: 14; overflow: hidden; pointer-events: none;
}
.basalt-inspector, .basalt-recording-bar {
  position: absolute; box-sizing: border-box; pointer-events: auto; color: #dde4f0;
  font: 12px/1.4 system-ui, sans-serif; background: #0d1119f0; color-scheme: dark;
}
.basalt-inspector {
  inset: 0 0 0 auto; display: flex; flex-direction: column; gap: 6px; width: min(420px, 100%);
  padding: 8px 10px; overflow: auto; user-select: text; -webkit-user-select: text;
}
.basalt-inspector > * { flex: none; }
:is(.basalt-inspector, .basalt-recording-bar) :where(button, input[type=search], input[type=text]) {
  min-height: 0; padding: 3px 8px; border: 0; border-radius: 4px; color: inherit; font: inherit;
  background: #273044;
}
.basalt-inspector :is(.basalt-list, .basalt-events, .basalt-details, h3, output, .basalt-editor input, .basalt-answer p) {
  font-family: ui-monospace, monospace;
}
.basalt-inspector :is(input[type=search], input[type=text]) { flex: 1; width: 0; min-width: 0; }
.basalt-inspector .basalt-row { gap: 4px; }
.basalt-inspector label { display: flex; align-items: center; }
.basalt-inspector input { accent-color: #ffc845; }
.basalt-inspector small { font-size: 10px; color: #98a4ba; }
.basalt-inspector :focus-visible { outline: 2px solid #8cc4ff; outline-offset: -2px; }
.basalt-inspector [role=alert], .basalt-file-status [role=alert] { color: #ff9d94; }
.basalt-time-bar { display: grid; grid-template-columns: 1fr auto; gap: 4px; }
.basalt-time-bar > .basalt-row { flex-wrap: nowrap; }
.basalt-time-bar span { min-width: 9ch; margin-right: auto; white-space: nowrap; }
.basalt-time-bar > .basalt-row > button { flex: 0 1 58px; padding-inline: 4px; }
.basalt-close { grid-area: 1 / 2; }
.basalt-time-bar > button { width: 52px; padding-inline: 0; }
.basalt-scrubber { display: flex; gap: 4px; align-items: center; min-width: 0; }
.basalt-scrubber > :is(input, button) { flex: 1; width: 0; margin: 0; align-self: stretch; }
.basalt-scrubber > input { cursor: pointer; touch-action: none; }
.basalt-inspector [role=tab] { flex: auto; padding-inline: 2px; }
.basalt-inspector > .basalt-body { flex: 1 0 0; display: flex; flex-direction: column; gap: 6px; min-height: 116px; }
.basalt-panels { flex: 1 0 0; display: flex; flex-direction: column; gap: 6px; min-width: 0; min-height: 0; }
.basalt-inspector > .basalt-body[hidden] { display: none; }
.basalt-inspector.basalt-folded { top: auto; height: auto; max-height: 100%; border-radius: 8px 8px 0 0; }
.basalt-file-status > p { flex: 1 1 100px; color: #ffc845; }
.basalt-file-status.basalt-long > p { flex-basis: 100%; }
.basalt-changes > pre { padding: 2px 0; border-bottom: 1px solid #273044; }
.basalt-field-pane {
  flex: 0 1 auto; display: flex; flex-direction: column; gap: 6px; min-width: 0; min-height: 0; max-height: 60%;
  padding: 6px 8px; box-sizing: border-box; overflow: auto; border-radius: 4px; background: #171e2b;
}
.basalt-field-pane > * { flex: none; }
.basalt-field-pane > p { color: #98a4ba; }
.basalt-field-pane :is(h3, output, .basalt-editor, .basalt-answer > p) { flex: 1 1 110px; min-width: 0; overflow-wrap: anywhere; }
.basalt-heading > button { width: 28px; align-self: start; }
.basalt-editor { display: flex; gap: 4px; }
.basalt-answer strong { color: #8cc4ff; }
.basalt-field-pane > .basalt-plot { flex: 1 1 120px; display: flex; flex-direction: column; min-height: 56px; margin: 0; }
.basalt-plot svg {
  flex: 1 1 0; width: 100%; min-height: 0; padding-block: 4px; box-sizing: border-box; overflow: visible;
  background: #0d1119; cursor: crosshair; touch-action: pan-y; user-select: none; -webkit-user-select: none;
}
.basalt-plot :is(path, line) {
  fill: none; stroke: #8cc4ff; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}
.basalt-plot line { stroke: #ffc845; }
.basalt-plot figcaption { display: flex; justify-content: space-between; }
.basalt-inspector :is([aria-selected=true], [aria-pressed=true]) { color: #1c1503; background: #ffc845; }
:is(.basalt-inspector, .basalt-recording-bar) :is(pre, p, h3) {
  margin: 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere;
}
.basalt-inspector :is(.basalt-list, .basalt-entities, .basalt-events) { flex: 1 0 0; min-height: 60px; }
.basalt-list, .basalt-events, .basalt-details { overflow: auto; }
.basalt-list { display: flex; flex-direction: column; gap: 2px; }
.basalt-list > * { flex: none; }
.basalt-inspector .basalt-list > button { padding-left: calc(8px + 2ch); text-indent: -2ch; text-align: left; overflow-wrap: anywhere; }
.basalt-list > [aria-pressed=true] { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.basalt-details summary { margin-top: 4px; color: #98a4ba; cursor: pointer; }
.basalt-entities { display: flex; flex-direction: column; gap: 6px; }
.basalt-entities > .basalt-list > [aria-pressed=true] { position: sticky; top: 0; bottom: 0; }
.basalt-inspector .basalt-entities > .basalt-list { min-width: 0; min-height: 24px; }
.basalt-details { flex: 2 0 0; min-width: 0; padding: 4px 8px; border-radius: 4px; background: #171e2b; }
.basalt-inspector h3 { color: #ffc845; }
@media (pointer: coarse) {
  :is(.basalt-inspector, .basalt-recording-bar) :where(button, input[type=search], input[type=text]) { padding-block: 5px; }
  .basalt-field-name { line-height: 24px; }
}
/* On a narrow screen it covers the lower part, and leaves some of the picture to click on. */
@media (max-width: 499px) {
  .basalt-inspector {
    top: auto; width: 100%; height: min(100%, max(430px, 60%)); padding: 6px 8px; gap: 4px; border-radius: 8px 8px 0 0;
  }
  .basalt-file-status > p { flex-basis: 100%; }
  .basalt-recording-buttons { font-size: 11px; }
  .basalt-inspector .basalt-recording-buttons > button { flex: auto; padding-inline: 3px; }
  .basalt-panels:has(+ .basalt-field-pane) { display: none; }
  .basalt-field-pane { flex: 1 0 0; max-height: none; }
}
@media (max-height: 420px) and (min-width: 500px) {
  .basalt-inspector { width: min(568px, 100%); padding: 4px 8px; gap: 4px; }
  .basalt-time-bar { grid-template-columns: 250px 1fr auto auto; }
  .basalt-close { grid-area: 1 / 4; }
  .basalt-inspector > .basalt-body, .basalt-entities { flex-direction: row; }
  .basalt-panels:has(+ .basalt-field-pane), .basalt-inspector:has(.basalt-field-pane) > .basalt-recording-buttons { display: none; }
  .basalt-field-pane { flex: 1 0 0; max-height: none; gap: 4px; }
}
/* The replay bar goes beside the inspector if there is room, and otherwise above it. */
.basalt-hud:has(.basalt-inspector) .basalt-replay { top: 0; }
@media (min-width: 800px) and (min-height: 421px) {
  .basalt-hud:has(.basalt-inspector) .basalt-replay { left: calc(50% - 210px); }
  .basalt-hud:has(.basalt-inspector):not(:has(.basalt-menu)) .basalt-replay { top: 64px; }
}
.basalt-fields, .basalt-field { display: block; }
.basalt-field { padding-left: 2ch; }
.basalt-punctuation { display: none; }
.basalt-events > .basalt-fields, .basalt-events > .basalt-fields > * { display: inline; padding: 0; }
.basalt-inspector :is([role=link], [aria-expanded], .basalt-field-name) { padding: 0; text-align: left; background: none; }
.basalt-inspector .basalt-field-name { text-decoration: underline dotted #66738c; text-underline-offset: 3px; }
.basalt-inspector .basalt-field-name { user-select: text; -webkit-user-select: text; overflow-wrap: anywhere; }
.basalt-inspector .basalt-field-name:is(:hover, [aria-current=true]) { background: #344058; box-shadow: 0 0 0 2px #344058; }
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
