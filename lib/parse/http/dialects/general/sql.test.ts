import { expect, test } from "vitest";
import { exchangesOf, printed } from "../../../../testing/http";

const ran = (statement, error = "<nil>") =>
  printed(`sql-conn-exec: [query ${statement} err ${error} duration 4ms args {}] (AB1)`);
const driver = (message) =>
  `2024-03-04T09:10:11.123Z [DEBUG] provider.terraform-provider-acme_v1.2.3: time="2024-03-04T09:10:11Z" level=info msg=${JSON.stringify(message)} func="gosnowflake.(*snowflakeConn).exec" file="connection.go:9"`;
const told = (...records) =>
  exchangesOf(...records).map((it) => [
    it.operation,
    it.intent,
    it.request.body.text,
    it.status,
    it.response?.body.text,
  ]);

test("a statement is a call, and its verb tells what it does", () => {
  const failure = "002003 (02000): SQL compilation error:\nRole 'R' does not exist.";
  expect(
    told(ran("SHOW ROLES LIKE 'R'"), ran('CREATE OR REPLACE VIEW "V" AS\nSELECT 1'), ran('DROP ROLE "R"', failure)),
  ).toEqual([
    ["SHOW ROLES", "read", "SHOW ROLES LIKE 'R'", 200, ""],
    ["CREATE VIEW", "create", 'CREATE OR REPLACE VIEW "V" AS\nSELECT 1', 200, ""],
    ["DROP ROLE", "delete", 'DROP ROLE "R"', 422, failure],
  ]);
});

test("rows are not logged, so their absence proves nothing", () => {
  expect(exchangesOf(ran("SHOW ROLES"))[0].response.body.state).toBe("unlogged");
});

test("the driver's own lines are read, unless the provider logs the statement too", () => {
  const lines = [driver('Exec: "GRANT ROLE \\"R\\" TO USER U", []'), driver("Success: false, Code: 3001")];
  expect(told(...lines)).toEqual([["GRANT", "update", 'GRANT ROLE "R" TO USER U', 422, "SQL error 3001"]]);
  expect(told(...lines, ran('GRANT ROLE "R" TO USER U', "denied"))).toHaveLength(1);
});
