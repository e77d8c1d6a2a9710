import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, it } from "vitest";
import { RULES } from "./all";
import { rulesManual } from "./manual";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const files = readdirSync(new URL(".", import.meta.url), { recursive: true }).filter((name) => name.endsWith(".ts"));
const ids = RULES.map((rule) => rule.id);

describe("the list of rules", () => {
  it("has no id twice", () => {
    expect(new Set(ids).size).toBe(ids.length);
  });

  it.each(ids)("has a test of %s through the real readers", (id) => {
    expect(read(files.find((path) => basename(path) === `${id}.test.ts`))).toContain("testRule(");
  });

  it("explains only rules that exist, and never in a circle", () => {
    const explained = (id, chain) => {
      for (const next of RULES.find((rule) => rule.id === id).explains ?? []) {
        expect(ids).toContain(next);
        expect(chain, `${chain.join(" > ")} > ${next}`).not.toContain(next);
        explained(next, [...chain, next]);
      }
    };
    for (const id of ids) explained(id, [id]);
  });

  it("is what docs/rules.md says (run `npm run docs:rules`)", () => {
    expect(read("../../docs/rules.md").replaceAll("\r\n", "\n")).toBe(rulesManual(RULES));
  });
});
