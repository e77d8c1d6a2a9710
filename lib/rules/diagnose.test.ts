import { describe, expect, it } from "vitest";
import { runToEnd } from "../base/steps";
import { overviewOf } from "../model/run/overview";
import { failedStep, log } from "../testing/drawn-log";
import { pictureOf } from "../testing/picture";
import { diagnose, mergeFindings } from "./diagnose";
import { RULE_FAILED, uncheckedRules } from "./unchecked";

const seen = (resource, line, more = {}) => ({
  key: "one cause",
  message: `${resource} is odd.`,
  resource,
  evidence: [{ input: 0, lines: [line, line], label: "here" }],
  ...more,
});
const rule = (id, severity, observations, more = {}) => ({
  id,
  severity,
  fault: "provider",
  check: () => observations,
  ...more,
});
const findingsOf = (rules, more = {}) => runToEnd(diagnose(pictureOf("text"), { rules, ...more }));

describe("diagnose", () => {
  it("makes one finding of the observations that share a key, led by the gravest", () => {
    const [finding, ...others] = findingsOf([
      rule("a", "info", [seen("x.one", 1), seen("x.two", 2, { severity: "error" })]),
    ]);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ severity: "error", count: 2, resources: ["x.two", "x.one"] });
    expect(finding.message).toBe("x.two is odd. The same goes for 1 other resource, 2 in all.");
  });

  it("names every resource of a flood, and caps its evidence", () => {
    const [finding] = findingsOf([
      rule(
        "a",
        "warning",
        Array.from({ length: 5000 }, (_, i) => seen(`x.n${i}`, i + 1)),
      ),
    ]);
    expect(finding.resources).toHaveLength(5000);
    expect(finding.evidence).toHaveLength(400);
  });

  it("puts the gravest story first, and in it the cause before its symptom", () => {
    const findings = findingsOf([
      rule("unrelated", "warning", [seen("x.other", 9)]),
      rule("symptom", "error", [seen("x.one", 1)], { general: true }),
      rule("cause", "info", [seen("x.one", 2)], { explains: ["symptom", "unrelated"], fault: "api" }),
    ]);
    expect(findings.map(({ rule, story, fault }) => [rule, story, fault])).toEqual([
      ["cause", 0, "api"],
      ["symptom", 0, "api"],
      ["unrelated", 1, "provider"],
    ]);
  });

  it("leaves out the observations that do not count", () => {
    const rules = [rule("a", "info", [seen("x.one", 1), seen("x.two", 2)])];
    expect(findingsOf(rules, { counts: ({ resources }) => resources[0] === "x.two" })).toMatchObject([{ count: 1 }]);
  });

  it("reports a rule that throws as not checked, without its message, and runs the others", () => {
    const check = () => {
      throw new RangeError("raw text");
    };
    const findings = findingsOf([rule("api-error", "error", [], { check }), rule("b", "error", [seen("x.one", 1)])]);
    expect(findings.map((it) => it.rule)).toEqual(["b", RULE_FAILED]);
    expect(JSON.stringify(findings)).not.toContain("raw text");
    expect(uncheckedRules(overviewOf(pictureOf("text")), findings)).toContainEqual(
      expect.objectContaining({ rule: "api-error" }),
    );
  });
});

it("merges the findings of parts into those of the whole", () => {
  const parts = ["a", "b"].map((name) =>
    failedStep("Creating...", "409: already exists").replaceAll("thing.a", `thing.${name}`),
  );
  const merged = mergeFindings(parts.map((part) => runToEnd(diagnose(pictureOf(part)))));
  const whole = runToEnd(diagnose(pictureOf(parts.join(""))));
  expect(merged.map((it) => it.message)).toEqual(whole.map((it) => it.message));
  expect(merged.map((it) => [it.rule, it.count, it.story])).toEqual([
    ["already-exists", 2, 0],
    ["api-error", 2, 0],
  ]);
});

it("lists the rules that lacked a plan, and not those that had their traffic", () => {
  const unchecked = uncheckedRules(overviewOf(pictureOf(log`> GET /things`)));
  expect(unchecked.find((it) => it.rule === "cosmetic-diff")?.reason).toBe("no plan");
  expect(unchecked.map((it) => it.rule)).not.toContain("get-with-body");
});
