import type { LogRecord } from "../../log/record";
import type { Dialect, Piece } from "../dialect";
import { namesPartOfCall } from "../loose/roles";
import { actionRecord, tencent } from "./general/action-record";
import { curl } from "./general/curl";
import { goStruct } from "./general/go-struct";
import { grpcJson } from "./general/grpc-json";
import { jsonTraffic } from "./general/json-traffic";
import { namedFields } from "./general/named-fields";
import { quotedDump } from "./general/quoted-dump";
import { sql, sqlDriver } from "./general/sql";
import { transcript } from "./general/transcript";
import { wireDump } from "./general/wire-dump";
import { words } from "./general/words";
import { alibaba } from "./libraries/alibaba";
import { awsSdkBase } from "./libraries/aws-sdk-base";
import { awsSdkV1 } from "./libraries/aws-sdk-v1";
import { azcore } from "./libraries/azcore";
import { azuread } from "./libraries/azuread";
import { azurerm } from "./libraries/azurerm";
import { fastly } from "./libraries/fastly";
import { gophercloud } from "./libraries/gophercloud";
import { resty } from "./libraries/resty";
import { retryablehttp } from "./libraries/retryablehttp";
import { sdkTransport } from "./libraries/sdk-transport";
import { tfHttp } from "./libraries/tf-http";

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
