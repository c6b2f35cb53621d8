/**
 * A **resource** is the one instance of a class that a world holds: a score, a level, a connection.
 * The world owns it, and calls its `[Symbol.dispose]()` or `dispose()` when it is removed or
 * replaced, or when the game is disposed.
 *
 * @module
 */
import type { Class } from "../component/component.ts";
import { messageOf } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import type { TypeRegistry } from "../registry/type_registry.ts";
import { checkClass, classOf } from "../registry/user_class.ts";

/** A world's resources, in the order that they were inserted. */
export class Resources {
  readonly byType: Map<Class, object> = new Map();

  constructor(readonly registry: TypeRegistry) {}

  insert(resource: object): void {
    const type = classOf("insert a resource", resource);
    const replaced = this.byType.get(type);
    if (replaced === resource) return;
    this.byType.delete(type);
    this.byType.set(type, resource);
    if (replaced) this.dispose(type, replaced);
  }

  find(type: Class): object | undefined {
    const resource = this.byType.get(type);
    if (resource === undefined) checkClass("get a resource", type);
    return resource;
  }

  get(type: Class): object {
    const resource = this.find(type);
    if (resource !== undefined) return resource;
    const name = this.registry.nameOf(type);
    // A class that only a feature can insert names it, in `static readonly installedBy`.
    const feature = Reflect.get(type, "installedBy");
    const fix = typeof feature === "string"
      ? `Add ${feature} to the game's features`
      : `Call world.insert(new ${name}(...)) in a feature`;
    throw new Error(
      `Cannot get the resource ${name}: the world has none. ${fix}, ` +
        "or use tryResource for one that may be absent",
    );
  }

  remove(type: Class): void {
    const resource = this.find(type);
    if (resource === undefined) return;
    this.byType.delete(type);
    this.dispose(type, resource);
  }

  /** Disposes all resources, the last inserted first. One that throws does not stop the rest. */
  removeAll(): void {
    runAll([...this.byType.keys()].reverse().map((type) => () => this.remove(type)));
  }

  dispose(type: Class, resource: Partial<Disposable> & { dispose?: unknown }): void {
    const dispose = resource[Symbol.dispose] ?? resource.dispose;
    try {
      if (typeof dispose === "function") dispose.call(resource);
    } catch (cause) {
      throw new Error(
        `Cannot dispose the resource ${this.registry.nameOf(type)}: ${messageOf(cause)}`,
        { cause },
      );
    }
  }
}
