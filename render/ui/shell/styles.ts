import { useLayoutEffect } from "preact/hooks";

/** The widgets' CSS. It is in a cascade layer, so that the page's own rules override it. */
const STYLES = `@layer basalt {
.basalt { position: relative; width: 100%; height: 100%; overflow: hidden; background: #10141c; }
body > .basalt { position: fixed; inset: 0; }
.basalt > canvas { position: absolute; width: 100%; height: 100%; touch-action: none; }
.basalt-hud {
  position: absolute; inset: 0; pointer-events: none; user-select: none; -webkit-user-select: none;
  color: #fff; font: 15px/1.35 system-ui, sans-serif; font-variant-numeric: tabular-nums;
}
.basalt-hud :is(button, input, select, textarea, a, label) { pointer-events: auto; }
.basalt-panel { padding: 8px 14px; border-radius: 12px; background: var(--basalt-panel, #141a26d0); }
:is(.basalt-hud, .basalt-menu, .basalt-error) :where(button) {
  min-height: 40px; padding: 6px 14px; border: 0; border-radius: 10px; cursor: pointer;
  color: inherit; font: inherit; font-weight: 600; background: var(--basalt-button, #344058);
  touch-action: manipulation;
}
.basalt-hud button:hover:enabled { filter: brightness(1.2); }
.basalt-hud button:disabled { opacity: 0.5; cursor: default; }
.basalt-hud .basalt-primary { color: #1c1503; background: var(--basalt-accent, #ffc845); }
.basalt-hud .basalt-menu-button {
  position: absolute; top: 10px; right: 10px; background: var(--basalt-panel, #141a26d0);
}
.basalt-menu {
  position: absolute; inset: 0; z-index: 10; display: flex; overflow: auto; padding: 10px;
  pointer-events: auto; background: #0007;
}
.basalt-menu > div {
  display: grid; gap: 10px; margin: auto; padding: 16px 20px; box-sizing: border-box;
  width: min(380px, 100%); outline: 0; overflow-wrap: anywhere;
  background: var(--basalt-panel, #141a26f4);
}
.basalt-docked { z-index: 9; overflow: visible; pointer-events: none; background: none; }
.basalt-docked > div { margin-bottom: 0; padding: 8px; width: auto; pointer-events: auto; }
.basalt-menu :focus-visible:not([role=dialog]) { outline: 2px solid #fff; outline-offset: 1px; }
@media (max-height: 400px) { .basalt-menu:not(.basalt-docked) > div { gap: 6px; padding-block: 8px; } }
.basalt-menu :is(h2, p, dl, dd) { margin: 0; }
.basalt-menu h2 { text-align: center; }
.basalt-menu dl { display: grid; grid-template-columns: auto 1fr; gap: 4px 12px; }
.basalt-row { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; }
.basalt-menu .basalt-row > * { flex: 1; }
.basalt-hud kbd { padding: 1px 6px; border-radius: 5px; font: inherit; font-weight: 600; background: #fff3; }
.basalt-hints {
  position: absolute; left: 10px; bottom: 10px; display: grid; grid-template-columns: auto auto;
  gap: 3px 8px; margin: 0; font-size: 12px;
}
.basalt-hints dd { margin: 0; }
@media (max-width: 600px), (max-height: 330px) { .basalt-hints { display: none; } }
.basalt-stick, .basalt-touch-button {
  display: grid; place-items: center; border: 2px solid #fff8; border-radius: 50%; box-sizing: border-box;
  background: #141a2670; pointer-events: auto; touch-action: none;
}
.basalt-stick { position: absolute; left: 20px; bottom: 24px; width: 128px; height: 128px; }
.basalt-stick > div { width: 44%; height: 44%; border-radius: 50%; background: #fffb; }
.basalt-touch-button { width: 68px; height: 68px; font-weight: 600; }
.basalt-touch-button:active { background: #fff6; }
.basalt-touch-buttons {
  position: absolute; right: 16px; bottom: 24px; display: flex; flex-wrap: wrap-reverse;
  flex-direction: row-reverse; gap: 10px; width: 146px;
}
@media not (pointer: coarse) { .basalt-touch-only { display: none !important; } }
@media (pointer: coarse) { .basalt-mouse-only { display: none !important; } }
.basalt-error {
  position: absolute; inset: auto 0 0; z-index: 15; max-height: 70%; padding: 14px; overflow: auto;
  pointer-events: auto; color: #fff; font: 14px/1.4 system-ui, sans-serif; background: #5a1119f0;
  user-select: text;
}
.basalt-error strong { white-space: pre-wrap; overflow-wrap: anywhere; }
.basalt-error button { max-width: 100%; margin-top: 10px; overflow-wrap: anywhere; }
.basalt-warning {
  position: absolute; inset: 64px 10px auto; z-index: 8; width: fit-content; margin: auto; background: #8a3b12f0;
}
.basalt-join { display: grid; gap: 10px; }
/* Phones zoom in on a field with smaller text. */
.basalt-join input { min-width: 0; padding: 10px; border: 0; border-radius: 10px; font: inherit; font-size: 16px; }
.basalt-notice {
  position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: min(340px, 76%); text-align: center;
}
.basalt-replay {
  position: absolute; top: 64px; left: 50%; z-index: 11; translate: -50% 0; display: flex; gap: 6px;
  align-items: center; padding: 4px 4px 4px 12px; font-size: 13px; white-space: nowrap;
  flex-wrap: wrap; width: max-content;
}
.basalt-replay small { order: 1; width: 0; min-width: 100%; white-space: normal; }
.basalt-hud:has(.basalt-menu:not(.basalt-docked)) .basalt-replay { top: 0; padding-block: 0; }
.basalt-error p { margin: 8px 0 0; }
.basalt-error pre { font-size: 12px; white-space: pre-wrap; overflow-wrap: anywhere; }
}`;

const styled = new WeakSet<Document>();

/** Adds the built-in widgets' styles to the page, once. */
export function addStyles(): void {
  if (styled.has(document)) return;
  styled.add(document);
  const style = document.createElement("style");
  style.textContent = STYLES;
  document.head.prepend(style);
}

export function useStyles(): void {
  useLayoutEffect(addStyles, []);
}
