import type { Vec3 } from "@basalt/core";
import { field, type GltfNode, sceneComponent, type SceneField } from "@basalt/render/gltf";
import { assertEquals, assertRejects, assertStrictEquals, assertThrows } from "@std/assert";
import { yard } from "./files.ts";

const Spawner = sceneComponent("Spawner", {
  rate: field.number({ min: 0, max: 10, default: 1 }),
  kind: field.oneOf(["grunt", "boss"], { default: "grunt" }),
  goal: field.node({ optional: true }),
}, () => []);

async function spawnerOf(extras: unknown) {
  return Spawner.read((await yard([{ name: "Den.001", extras }])).nodes[0]);
}

async function valueOf<T>(value: SceneField<T>, authored: unknown) {
  const gltf = await yard([{ name: "A", extras: { "It.value": authored } }, { name: "B.001" }]);
  return sceneComponent("It", { value }).read(gltf.nodes[0])!.value;
}

Deno.test("a component is read from each form that Blender exports", async () => {
  const forms = [
    { Spawner: { rate: 2, kind: "boss" } },
    { "Spawner.rate": 2, "Spawner.kind": "boss" },
    { Spawner: ' {"rate": 2, "kind": "boss"}' },
    { Spawner: { rate: 2 }, "Spawner.kind": "boss", SpawnerNote: 3, cycles: { samples: 4 } },
    { Spawner: 1, "Spawner.rate": 2, "Spawner.kind": "boss" },
  ];
  for (const form of forms) {
    assertEquals(await spawnerOf(form), { rate: 2, kind: "boss", goal: undefined });
  }
  for (const Spawner of [true, 1, "", {}]) assertEquals((await spawnerOf({ Spawner }))?.rate, 1);
  for (const extras of [undefined, [1], { Other: 1 }, { Spawner: 0, "Spawner.rate": 2 }]) {
    assertEquals(await spawnerOf(extras), undefined);
  }
});

Deno.test("each kind of field gives its typed value", async () => {
  assertEquals(await valueOf(field.number({ max: 0.1 }), Math.fround(0.1)), 0.1);
  assertEquals(await valueOf(field.integer({ min: -3 }), -3), -3);
  assertEquals(await valueOf(field.boolean({ default: true }), 0), false);
  assertEquals(await valueOf(field.boolean(), 1), true);
  assertEquals(await valueOf(field.string({ default: "x" }), ""), "");
  assertEquals(await valueOf(field.vector(), [1, 2, 3]) satisfies Vec3, [1, 2, 3]);
  assertEquals(await valueOf(field.color(), "#FF8000"), 0xff8000);
  assertEquals(await valueOf(field.color(), [1, 0.2158605, 0, 1]), 0xff8000);
  assertEquals(await valueOf(field.color({ default: 0x123456 }), null), 0x123456);
  assertEquals((await valueOf(field.node(), "B.001") satisfies GltfNode).index, 1);
  assertEquals((await valueOf(field.node(), { name: "B.001", type: "Object" })).index, 1);
  assertEquals(await valueOf(field.node({ optional: true }), ""), undefined);
});

Deno.test("a wrong value names the file, the node as authored, and the field", async () => {
  const cases: [unknown, string][] = [
    [{ "Spawner.rate": 11 }, "Spawner.rate must be a number from 0 to 10, but is 11"],
    [{ "Spawner.rate": "2" }, 'Spawner.rate must be a number from 0 to 10, but is "2"'],
    [{ "Spawner.kind": "Boss" }, 'Spawner.kind must be one of "grunt", "boss", but is "Boss"'],
    [{ Spawner: { rat: 1 } }, 'Spawner has no field "rat". Its fields are rate, kind, goal'],
    [{ "Spawner.constructor": 1 }, 'Spawner has no field "constructor"'],
    [{ "Spawner.goal": "Gate" }, 'in Spawner.goal, no node is named "Gate"'],
    [{ Spawner: { rate: 1 }, "Spawner.rate": 1 }, "Spawner.rate is given twice"],
    [{ Spawner: "{'rate': 1}" }, "Spawner is not valid JSON"],
    [{ Spawner: 5 }, "Spawner must be a group of fields"],
  ];
  for (const [extras, cause] of cases) {
    await assertRejects(
      () => spawnerOf(extras),
      Error,
      `Cannot read node "Den.001" of "yard.gltf": ${cause}`,
    );
  }
  const wrong: [SceneField<unknown>, unknown][] = [
    [field.integer(), 1.5],
    [field.boolean(), 2],
    [field.string(), 3],
    [field.vector(), [1, 2]],
    [field.color(), [255, 0, 0]],
    [field.color(), 0.5],
    [field.node(), ""],
    [field.node(), { name: "B.001", type: "Material" }],
  ];
  for (const [kind, authored] of wrong) {
    await assertRejects(
      () => valueOf(kind, authored),
      Error,
      `It.value must be ${kind.rule}, but is ${JSON.stringify(authored)}`,
    );
  }
  await assertRejects(() => valueOf(field.string(), null), Error, "It.value is missing");
});

Deno.test("readAll gives the scene's and each node's, and never a shared default", async () => {
  const Wind = sceneComponent("Wind", { way: field.vector({ default: [1, 0, 0] }) });
  const gltf = await yard([{}, { extras: { Wind: 1 } }], { extras: { Wind: 1 } });
  const [first, second, third] = Wind.readAll(gltf);
  assertStrictEquals(first.node, gltf.root);
  first.values.way[0] = 9;
  assertEquals([second.node.index, Wind.read(second.node), third], [
    1,
    { way: [1, 0, 0] },
    undefined,
  ]);
  assertThrows(() => Wind.read(gltf.scene as never), TypeError, "gltf.nodeOf(object)");
});

Deno.test("a wrong declaration is refused", () => {
  assertThrows(
    () => field.number({ min: 2, default: 1 }),
    Error,
    "default must be a number of 2 or more",
  );
  assertThrows(() => field.integer({ min: 2, max: 1 }), Error, "min must be at most");
  assertThrows(() => field.oneOf([]), Error, "one or more strings");
  assertThrows(() => field.oneOf(["a"], { default: "b" }), Error, 'one of "a"');
  assertThrows(() => sceneComponent("A.b", {}), Error, "without a dot");
  assertThrows(() => sceneComponent("A", { b: field.number as never }), Error, "b must be a field");
});
