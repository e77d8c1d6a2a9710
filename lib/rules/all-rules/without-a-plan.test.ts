import { describe, expect, it } from "vitest";
import { log, loggedApply, tolerating } from "../../testing/drawn-log";
import { call } from "../../testing/plans";
import { rulesRaised } from "../../testing/rules";

const ID = "t-4821";
const read = (fields, status = 200) => call(`GET /things/${ID}`, { id: ID, ...fields }, status);
const put = (fields) => call(`PUT /things/${ID} ${JSON.stringify(fields)}`, "", 204);
const updating = (before, sent, after, ...more) => loggedApply(read(before), "Update", put(sent), read(after), ...more);
const raised = (...runs) => rulesRaised(log`${runs.join("\n")}`);

describe("a log that holds no plan", () => {
  it("raises nothing for an update that takes", () => {
    expect(raised(updating({ tier: "silver" }, { tier: "golden" }, { tier: "golden" }))).toEqual([]);
  });

  it("raises nothing for fields that only the request has", () => {
    const sent = { tier: "golden", notify: false, reason: "upgrade" };
    expect(raised(updating({ tier: "silver" }, sent, { tier: "golden" }))).toEqual([]);
  });

  it("shows a value that was sent and ignored", () => {
    expect(raised(updating({ tier: "silver" }, { tier: "golden" }, { tier: "silver" }))).toEqual([
      "planned-change-not-applied",
    ]);
  });

  it("shows a false that was never sent", () => {
    const remark = tolerating(".auto_renew: was cty.False, but now cty.True");
    expect(raised(updating({ autoRenew: true }, { id: ID }, { autoRenew: true }, remark))).toContain(
      "zero-value-dropped",
    );
  });

  it("shows a field that the API dropped, though it was sent unchanged", () => {
    const [before, sent] = ["silver", "golden"].map((tier) => ({ tier, contacts: ["night-shift"] }));
    expect(raised(updating(before, sent, { tier: "golden", contacts: [] }))).toEqual(["unplanned-change"]);
  });

  it("shows an update that only respells a value, and that comes back", () => {
    const run = updating({ color: "ffaa00" }, { color: "FFAA00" }, { color: "ffaa00" });
    expect(raised(run, run)).toEqual(["cosmetic-diff", "perpetual-diff"]);
  });

  it("shows a failed read that was taken for a deletion", () => {
    const gone = `[WARN] Provider "acme" produced an unexpected new value for acme_thing.a during refresh.
      - Root object was present, but now absent`;
    const refresh = (status) => `${call(`GET /things/${ID}`, { message: "no" }, status)}\n${gone}`;
    const create = call('POST /things {"name":"web"}', { id: "t-9001" }, 201);
    expect(raised(loggedApply(refresh(503), "Create", create))).toEqual(["dropped-from-state"]);
    expect(raised(loggedApply(refresh(404), "Create", create))).toEqual([]);
  });
});
