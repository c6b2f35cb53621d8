/**
 * The mistakes that the API promises to catch at compile time. Tests are not type-checked, so these
 * are here, where `deno task check` fails if one starts to compile. Nothing runs this file.
 *
 * @module
 */
import {
  actions,
  type Bundle,
  columns,
  type Entity,
  Machine,
  type Part,
  type Plan,
  prefab,
  relation,
  repeat,
  rowOf,
  sequence,
  states,
  tag,
  type World,
} from "@basalt/core";
import { Collider, Joint, Physics, RigidBody, spawnRagdoll } from "@basalt/physics";
import { field, sceneComponent } from "@basalt/render/gltf";
import { Camera, cameraView, type Frustum, Transform } from "@basalt/scene";
import { Dialog } from "@basalt/ui";
import {
  type InstallVoxelsOptions,
  raycast,
  type VoxelGenerator,
  type VoxelSaveOptions,
  VoxelWorld,
  type VoxelWorldOptions,
  wilderness,
} from "@basalt/voxel";
import { mat4, quat, vec3 } from "gl-matrix";

declare const world: World;
declare const entity: Entity;

class Health {
  constructor(public current = 10) {}
}
class Stunned {}
class Rope {
  length = 2;
}
const Drift = columns("Drift", { x: "f64", z: "f64" });
const Heavy = tag("Heavy");
const Crate = prefab("Crate", Drift, Heavy);

export function relations(): void {
  const Likes = relation("Likes");
  world.spawn([Likes(entity)]);
  // @ts-expect-error: a relation needs a target.
  world.spawn([Likes]);
  // @ts-expect-error: a target is an entity, not a row.
  Likes(rowOf(entity));
  // @ts-expect-error: a query takes the relation, not one pair.
  world.query().having(Likes(entity));
  // @ts-expect-error: a tag has no targets.
  world.targetOf(entity, Heavy);
}

export function parts<Any extends object>(any: Any, list: object[], bundle: Bundle): void {
  const part: Part = any;
  world.spawn([new Health(), new Stunned(), new Rope(), Drift, Drift({ x: 1 }), Heavy, Crate]);
  world.spawn([part, any, list, bundle, [new Health(), [Heavy]]]);
  world.spawn(list);
  // @ts-expect-error: a class is not an instance.
  world.spawn([Health]);
  // @ts-expect-error: nor is an empty one.
  world.spawn([Stunned]);
  // @ts-expect-error: nor is one in a bundle.
  world.spawn([[Drift, Health]]);
  // @ts-expect-error: a plain object is of no component type.
  world.spawn([{ hp: 3 }]);
  // @ts-expect-error: `add` takes the same parts.
  world.add(entity, Health);
  // @ts-expect-error: and so does `spawnMany`.
  world.spawnMany(2, () => [Health]);
}

export function fields(): void {
  // @ts-expect-error: Drift has no y.
  Drift({ y: 1 });
  // @ts-expect-error: nor has a prefab of it.
  Crate({ y: 1 });
  // @ts-expect-error: nor has its view.
  world.get(entity, Drift).y;
  // @ts-expect-error: nor have its columns.
  world.columns(Drift).y;
  // @ts-expect-error: a default must name a field.
  columns("Spin", { speed: "f64" }, { defaults: { sped: 1 } });
}

export function rowsAndQueries(): void {
  // @ts-expect-error: an entity is not a row.
  world.columns(Drift).x[entity];
  // @ts-expect-error: a row is not an entity.
  world.isAlive(rowOf(entity));
  // @ts-expect-error: `having` adds no value.
  world.query(Health).having(Drift).each((_entity, _health, _drift) => {});
}

export function names(): void {
  const Action = actions("Action", ["jump"]);
  // @ts-expect-error: there is no such action.
  world.buttons(Action).justPressed("fly");
  // @ts-expect-error: nor as an axis.
  world.axes(Action).value("fly");
  // @ts-expect-error: nor in the buffer.
  world.buffer(Action).consume("fly");
  // @ts-expect-error: there is no such state.
  states("Status", ["playing"]).won;
  // @ts-expect-error: nor in a machine.
  new Machine<"idle" | "walk">("idle").justEntered("fly");
}

export function plans(): void {
  type Step = { kind: "wait"; seconds: number };
  const wait: Step = { kind: "wait", seconds: 1 };
  sequence(wait, repeat(2, wait)) satisfies Plan<Step>;
  // @ts-expect-error: a wait needs its seconds.
  sequence(wait, repeat(2, { kind: "wait" })) satisfies Plan<Step>;
}

export function scene(frustum: Frustum): void {
  // @ts-expect-error: angles need `Transform.from`.
  Transform({ yaw: 1 });
  // @ts-expect-error: the scale has three fields.
  Transform({ scale: 2 });
  // @ts-expect-error: there is no such angle.
  world.get(entity, Transform).setEuler({ y: 1 });
  // @ts-expect-error: only a perspective camera has it.
  Camera.orthographic({ fov: 1 });
  // @ts-expect-error: only an orthographic camera has it.
  Camera.perspective({ viewHeight: 1 });
  // @ts-expect-error: there is no such option.
  cameraView(world, entity, { fov: 1 });
  // @ts-expect-error: a corner has three numbers.
  frustum.intersectsBox([0, 0, 0], [1]);
}

export function levels(): void {
  // @ts-expect-error: the default is not a choice.
  field.oneOf(["a"], { default: "b" });
  const fields = {
    kind: field.oneOf(["grunt", "boss"], { default: "grunt" }),
    goal: field.node({ optional: true }),
  };
  sceneComponent("Spawner", fields, (values) => {
    values satisfies { kind: "grunt" | "boss"; goal: Entity | undefined };
    // @ts-expect-error: it may be absent.
    values.goal satisfies Entity;
    return [];
  });
}

export function widgets(): void {
  // @ts-expect-error: a dialog needs a title.
  Dialog({});
}

// gl-matrix's values go in wherever a point or a rotation does, and Basalt's come out as its own.
{
  const point = vec3.create();
  const rotation = quat.create();
  const transform = world.get(entity, Transform);
  transform.setPosition(vec3.add(point, transform.getPosition(point), transform.getScale()));
  transform.setRotation(quat.invert(rotation, transform.getRotation(new Float64Array(4))));
  transform.lookAt(point, new Float32Array(3));
  Transform.from({ position: point, rotation, scale: point });
  mat4.invert(mat4.create(), cameraView(world, entity).viewMatrix);
  world.resource(Physics).teleport(entity, point, rotation);
  Collider.hull([point], { position: point, rotation });
  vec3.length(Joint.hinge(entity, { axis: point }).options.axis!);
  Math.max(...RigidBody.dynamic({ velocity: point }).options.velocity.map(Math.abs));
  spawnRagdoll(world, [{ name: "trunk", from: point, to: [0, 1, 0], radius: 1 }], {
    pose: transform,
    rotations: { trunk: rotation },
  });
  raycast(world.resource(VoxelWorld), point, point);
  // @ts-expect-error: a point that is written out has three numbers.
  transform.setPosition([1, 2]);
  // @ts-expect-error: a quaternion that is written out has four.
  transform.setRotation([0, 0, 1]);
}

/** Options that were declared before there were column generators still give whole-world ones. */
export function generators(
  world: VoxelWorldOptions,
  save: VoxelSaveOptions,
  install: InstallVoxelsOptions,
): void {
  world.terrain?.generator satisfies VoxelGenerator | undefined;
  save.generators satisfies readonly VoxelGenerator[] | undefined;
  install.generators satisfies readonly VoxelGenerator[] | undefined;
  new VoxelWorld(world);
  new VoxelWorld({ ...world, terrain: { seed: 1, generator: wilderness } });
}
