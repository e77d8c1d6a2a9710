import { expect, it } from "vitest";
import { addressParts, configAddress, isResourceAddress, typeOfAddress, vertexAddress } from "./address";

it.each([
  ["x_thing.a", "resource", "x_thing.a"],
  ["x_thing.a.0", "resource", "x_thing.a"],
  ['module.m["a.b[0]"].module.n[2].x_thing.a["k.]"]', "resource", "x_thing.a"],
  ["module.m[<customer>].data.x_thing.größe", "data", "data.x_thing.größe"],
  ["ephemeral.x_thing.टोकन", "ephemeral", "ephemeral.x_thing.टोकन"],
  ["action.x_thing.a[0]", "action", "action.x_thing.a"],
])("reads %s", (address, mode, inConfig) => {
  expect(isResourceAddress(address)).toBe(true);
  expect(addressParts(address)).toMatchObject({ mode, type: "x_thing" });
  expect(configAddress(address)).toBe(inConfig);
});

it.each(["var.a", "module.m", "module.m.output.a", "x_thing", "x_thing.a.name", "1.2"])("refuses %s", (text) => {
  expect(isResourceAddress(text)).toBe(false);
});

it("names a type as a provider's fields do", () => {
  expect(["data.x_thing.a", "module.data.x_thing.a"].map(typeOfAddress)).toEqual(["data.x_thing", "x_thing"]);
});

it("finds the address in a node's name", () => {
  expect(vertexAddress('x_thing.a[\\"k\\"] (destroy deposed 1f)')).toBe('x_thing.a["k"]');
  expect(vertexAddress("module.m (close)")).toBeUndefined();
});
