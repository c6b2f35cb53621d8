/**
 * The side of a shadow map that suits this screen, in texels: 512, 1024 or 2048.
 *
 * ```ts
 * import { shadowSizeForScreen } from "@basalt/ui";
 *
 * export function fitShadow(mapSize: { width: number; height: number }): void {
 *   mapSize.width = mapSize.height = shadowSizeForScreen();
 * }
 * ```
 */
export function shadowSizeForScreen(): number {
  if (typeof document === "undefined") throw new Error("Cannot size shadows: there is no page");
  const { screen, devicePixelRatio } = document.defaultView!;
  const pixels = Math.max(screen.width, screen.height) * devicePixelRatio;
  return [512, 1024].find((size) => pixels <= size) ?? 2048;
}
