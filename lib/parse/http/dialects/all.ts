import type { LogRecord } from "../../log/record";
import type { Dialect, Piece } from "../dialect";
import { namesPartOfCall } from "../loose/roles";
import { actionRecord, tencent } from "./action-record";
import { alibaba } from "./alibaba";
import { awsSdkBase } from "./aws-sdk-base";
import { awsSdkV1 } from "./aws-sdk-v1";
import { azcore } from "./azcore";
import { azuread } from "./azuread";
import { azurerm } from "./azurerm";
import { curl } from "./curl";
import { fastly } from "./fastly";
import { goStruct } from "./go-struct";
import { gophercloud } from "./gophercloud";
import { grpcJson } from "./grpc-json";
import { jsonTraffic } from "./json-traffic";
import { namedFields } from "./named-fields";
import { quotedDump } from "./quoted-dump";
import { resty } from "./resty";
import { retryablehttp } from "./retryablehttp";
import { sdkTransport } from "./sdk-transport";
import { sql, sqlDriver } from "./sql";
import { tfHttp } from "./tf-http";
import { transcript } from "./transcript";
import { wireDump } from "./wire-dump";
import { words } from "./words";

/** The first that knows a record reads it, so the general readers come last. */
export const DIALECTS: readonly Dialect[] = [
  awsSdkBase,
  tfHttp,
  awsSdkV1,
  sdkTransport,
  azurerm,
  azuread,
  azcore,
  jsonTraffic,
  fastly,
  gophercloud,
  resty,
  tencent,
  alibaba,
  grpcJson,
  sql,
  sqlDriver,
  curl,
  retryablehttp,
  transcript,
  quotedDump,
  wireDump,
  goStruct,
  actionRecord,
  namedFields,
  words,
];

/** Every record of any dialect has one of these in its message, or a field that names a part of a call. */
const CUE =
  /HTTP|GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|[Rr]e(?:q|sp)|RE(?:Q|SP)|[Ss]tatus|STATUS|[Bb]ody|BODY|[Hh]eader|[Pp]ayload|\b[1-5]\d\d\b|:\/\/|UR[LI]|[Pp]ath:|curl|aws-sdk-go|^sql-|gosnowflake/;
/** What core and the plugin libraries say all the time, which is most of a log. None of it tells of a call. */
export const CORE_CHATTER = new RegExp(
  `^(?:${[
    '[A-Z][a-z]+(?:[A-Z][a-z]+)*Transformer|Provider "|Resource (?:instance )?state not|Starting (?:graph walk|apply for)|dag/walk',
    "(?:provider: |plugin: )?(?:starting plugin|plugin (?:started|address|exited|process exited)|using plugin|waiting for RPC)",
    "configuring (?:client|server) automatic|received EOF|created provider logger|checking for (?:provi|cred)|ignoring non-existing",
    "Attempting to open CLI|will search for provider|CLI (?:command )?args|Graph after step|Building and walking|State storage",
    "Served request$|Received request$|(?:Received|Sending) (?:downstream response|request downstream)",
  ].join("|")})`,
);
/** Reports of errors, which may quote a call. */
const REPORT = /^(?:vertex "|Response contains (?:error|warning) diagnostic|provider: )/;

export interface Reading {
  dialect: Dialect;
  pieces: Piece[];
}

function mayBeHttp({ message: { text }, fields }: LogRecord): boolean {
  return !REPORT.test(text) && (CUE.test(text) || fields.some(({ key }) => namesPartOfCall(key)));
}

export function readPieces(record: LogRecord): Reading | undefined {
  if (!mayBeHttp(record)) return undefined;
  for (const dialect of DIALECTS) {
    const pieces = dialect.read(record);
    if (pieces) return { dialect, pieces };
  }
  return undefined;
}

/** What was assumed to show a call of that dialect as HTTP, as a sentence. */
export function assumptionOf(dialect: string): string | undefined {
  return DIALECTS.find(({ id }) => id === dialect)?.assumed;
}
