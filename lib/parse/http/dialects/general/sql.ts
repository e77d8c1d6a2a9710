import type { LogRecord } from "../../../log/record";
import { unescapeJsonText } from "../../../values/escapes";
import type { Dialect, Piece } from "../../dialect";

// SQL statements, as Snowflake's provider logs them. Rows are never logged.

/** instrumentedsql, after the statement has run: `sql-conn-exec: [query … err <nil> duration 1ms args {}]`. */
const INSTRUMENTED = /^sql-(?:conn|stmt)-(?:query|exec):? \[query ([\s\S]*) err ([\s\S]*?) duration \S+ args /;
/** The driver's own logger says what it sends, and later how that went. */
const DRIVER_MESSAGE = /\blevel=\w+ msg="((?:Exec|Query|Executing query|Success): [^"\\]*(?:\\.[^"\\]*)*)"/g;
const SENT = /^(?:(?:Exec|Query): "([\s\S]*)", \[[\s\S]*\]|Executing query: ([\s\S]+))$/;
const OUTCOME = /^Success: (true|false), Code: (-?\d+)/;
/** A verb, and the kind of object if that follows. */
const COMMAND =
  /^\W*([A-Za-z]+)(?: OR (?:REPLACE|ALTER))?(?:(?<=CREATE|ALTER|DROP|SHOW|DESC|DESCRIBE|REPLACE) ([A-Z]+))?/i;
/** What Snowflake's own SQL API answers to a statement that fails. */
const FAILED = 422;

function requestOf(statement: string): Piece {
  const operation = COMMAND.exec(statement)?.slice(1).filter(Boolean).join(" ").toUpperCase();
  return { side: "request", method: "POST", url: "/", operation, body: statement };
}

function responseOf(error: string | undefined): Piece {
  return { side: "response", status: error === undefined ? 200 : FAILED, body: error };
}

function readDriverMessage(message: string): Piece | undefined {
  const sent = SENT.exec(message);
  if (sent) return requestOf(sent[2] ?? unescapeJsonText(sent[1]));
  const outcome = OUTCOME.exec(message);
  return outcome ? responseOf(outcome[1] === "true" ? undefined : `SQL error ${outcome[2]}`) : undefined;
}

/** The driver writes no date that would part its lines, so several may come as one record. */
function readDriver({ message: passage }: LogRecord): Piece[] {
  if (!passage.text.includes("gosnowflake")) return [];
  return [...passage.text.matchAll(DRIVER_MESSAGE)].flatMap(({ 0: whole, 1: message, index: from }) => {
    const piece = readDriverMessage(unescapeJsonText(message));
    return piece ? [{ ...piece, extent: { passage, from, to: from + whole.length } }] : [];
  });
}

const ASSUMED = "This is an SQL statement. It is shown as POST / with the status 200, or 422 if it failed.";

export const sql: Dialect = {
  id: "sql",
  detail: "dump",
  assumed: ASSUMED,
  read({ message: { text } }) {
    const call = INSTRUMENTED.exec(text);
    return call
      ? [requestOf(call[1]), { ...responseOf(call[2] === "<nil>" ? undefined : call[2]), sameRecord: true }]
      : undefined;
  },
};

export const sqlDriver: Dialect = {
  id: "sql-driver",
  detail: "summary",
  assumed: ASSUMED,
  secondHand: true,
  read(record) {
    const pieces = readDriver(record);
    return pieces.length > 0 ? pieces : undefined;
  },
};
