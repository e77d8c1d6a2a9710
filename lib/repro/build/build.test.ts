import { expect, test } from "vitest";
import { REPRO_FILES } from "../project";
import { readProject } from "../replay/guard";
import { buildReproduction } from "./build";
import { readSavedPlan } from "./saved-plan";

const NO_EVIDENCE = { versions: new Map(), calls: [], showsDiff: true, cited: [], errors: [], crashes: [] };
const constant = (value) => ({ constant_value: value });
const referring = (...references) => ({ references });

/** A plan's JSON with these resources. Each has `expressions`, and the fields of its `change`. */
function planText(resources, { provider = {}, ...rest } = {}) {
  const entries = Object.entries(resources).map(([address, { expressions = {}, ...change }]) => ({
    identity: { address, mode: "managed", type: address.split(".")[0] },
    expressions,
    change: { actions: ["update"], ...change },
  }));
  const blocks = entries.map(({ identity, expressions }) => ({
    ...identity,
    address: identity.address.replace(/\[.*/, ""),
    expressions,
    provider_config_key: "widget",
  }));
  return JSON.stringify({
    resource_changes: entries.map(({ identity, change }) => ({ ...identity, change })),
    configuration: {
      provider_config: { widget: { full_name: "registry.terraform.io/acme/widget", expressions: provider } },
      root_module: { resources: blocks },
    },
    ...rest,
  });
}

function built(text, evidence = {}) {
  const { files, facts } = buildReproduction(readSavedPlan(text), { ...NO_EVIDENCE, ...evidence });
  const [config, state, expected] = [REPRO_FILES.config, REPRO_FILES.state, REPRO_FILES.expected].map(
    (name) => files.find((file) => file.name === name).text,
  );
  // Whatever is built must pass the guard.
  readProject(config, state);
  return { facts, text: config, config: JSON.parse(config), state: JSON.parse(state), expected: JSON.parse(expected) };
}

const resized = { expressions: { size: constant(2) }, before: { size: 1 }, after: { size: 2 } };
const idle = { ...resized, before: { size: 2 }, actions: ["no-op"] };

test("arguments that are set become literals, and what the provider computed stays in the state", () => {
  const { config, state } = built(
    planText({
      'widget_pool.web["eu"]': {
        expressions: { name: referring("var.name"), size: constant(2) },
        before: { id: "p1", name: "a", size: 1 },
        after: { id: "p1", name: "a", size: 2 },
      },
    }),
  );
  expect(config.resource).toEqual({ widget_pool: { web_eu: { name: "a", size: 2 } } });
  expect(state.resources).toMatchObject([{ name: "web_eu", instances: [{ attributes: { id: "p1", size: 1 } }] }]);
});

test("the state is the one before the refresh", () => {
  const drift = [{ address: "widget_pool.a", change: { before: { size: 7 }, after: { size: 1 } } }];
  const { state } = built(planText({ "widget_pool.a": resized }, { resource_drift: drift }));
  expect(state.resources[0].instances[0].attributes).toEqual({ size: 7 });
});

test("a long number keeps its digits, and a template is escaped", () => {
  const policy = `$\{user} %{x}`;
  const text = planText({
    "widget_pool.a": { ...resized, expressions: { size: constant(2), policy: constant(policy) } },
  });
  const { config, text: written } = built(text.replaceAll(":2", ":9007199254740993"));
  expect(written).toContain("9007199254740993");
  expect(config.resource.widget_pool.a.policy).toBe(`$$\{user} %%{x}`);
});

test("addresses that flatten to one name stay apart", () => {
  const { config } = built(planText({ 'widget_pool.a["x.y"]': resized, 'widget_pool.a["x/y"]': resized }));
  expect(Object.keys(config.resource.widget_pool)).toEqual(["a_x_y", "a_x_y_2"]);
});

test("the resources are those that findings cite, else those that change", () => {
  const text = planText({ "widget_pool.a": resized, "widget_pool.b": resized, "widget_pool.c": idle });
  expect(built(text, { cited: ["widget_pool.b"] }).facts.resources).toEqual(["widget_pool.b"]);
  expect(built(text).facts.resources).toEqual(["widget_pool.a", "widget_pool.b"]);
  expect(() => built(planText({ "widget_pool.c": idle }))).toThrow(/nothing to reproduce/);
});

test("a destroyed object is only in the state, and a created one only in the configuration", () => {
  const { config, state } = built(
    planText({
      "widget_pool.old": { actions: ["delete"], before: { size: 1 }, after: null },
      "widget_pool.new": { ...resized, actions: ["create"], before: null },
    }),
  );
  expect(Object.keys(config.resource.widget_pool)).toEqual(["new"]);
  expect(state.resources.map(({ name }) => name)).toEqual(["old"]);
});

test("an argument that was ignored stays ignored", () => {
  const expressions = { size: constant(2), zone: constant("north") };
  const change = { expressions, before: { size: 1, zone: "south" }, after: { size: 2, zone: "south" } };
  const { config } = built(planText({ "widget_pool.a": change }));
  expect(config.resource.widget_pool.a.lifecycle).toEqual({ ignore_changes: ["zone"] });
});

test("what would use the reporter's machine is left out, and named", () => {
  const provider = { region: referring("var.region"), profile: constant("work"), zone: referring("local.zone") };
  const variables = { region: { value: "north" } };
  const { config, facts } = built(
    planText({ "widget_pool.a": resized, "local_file.b": resized }, { provider, variables }),
  );
  expect(config.provider).toEqual({ widget: [{ region: "north" }] });
  expect(facts.caveats).toEqual([
    expect.stringContaining("local_file.b"),
    expect.stringContaining("widget.profile, widget.zone"),
  ]);
});

test("a change that is known only after an apply is named, and not expected", () => {
  const unknown = { expressions: { pool: referring("widget_pool.a.id") }, before: { pool: "p1" }, after: {} };
  const text = planText({ "widget_pool.a": resized, "widget_node.b": { ...unknown, after_unknown: { pool: true } } });
  const { expected, facts } = built(text);
  expect(expected.changes.map(({ address }) => address)).toEqual(["widget_pool.a"]);
  expect(facts.caveats).toEqual([expect.stringContaining("widget_node.b.pool")]);
});

test("a log without the provider's requests cannot be replayed", () => {
  expect(built(planText({ "widget_pool.a": resized })).facts.missing).toEqual([expect.stringContaining("no request")]);
});
