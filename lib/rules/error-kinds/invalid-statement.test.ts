import { failedStep } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

const failing = (text) => failedStep("Creating...", text);

testRule("invalid-statement", {
  quiet: {
    "a missing privilege": failing("pq: permission denied for schema public"),
    "a missing object": failing("SQL compilation error: Database 'MAIN' does not exist or not authorized."),
    "a policy's syntax": failing("MalformedPolicyDocument: Syntax errors in policy."),
  },
  reports: {
    "a syntax error": { input: failing('could not create role: pq: syntax error at or near "-"'), mentions: ['"-"'] },
    "a numbered error": {
      input: failing("Error 1064 (42000): You have an error in your SQL syntax; check the manual"),
    },
    "a column of another version": { input: failing('pq: column "rolbypassrls" does not exist') },
  },
});
