import { useLayoutEffect, useState } from "preact/hooks";

/** Whether the mouse is captured, for a hint such as "Click to play". */
export function usePointerLock(): boolean {
  const [isLocked, setLocked] = useState(Boolean(document.pointerLockElement));
  useLayoutEffect(() => {
    const update = (): void => setLocked(Boolean(document.pointerLockElement));
    document.addEventListener("pointerlockchange", update);
    return () => document.removeEventListener("pointerlockchange", update);
  }, []);
  return isLocked;
}
