import { fieldText, type LogRecord } from "../../../log/record";
import type { Dialect, Piece, Side } from "../../dialect";
import { headerLines } from "../../header-text";

// hashicorp/aws-sdk-go-base v2, in the AWS providers and the S3 backend. Its fields are OpenTelemetry's.
const KEYS = {
  request: { header: "http.request.header.", body: "http.request.body" },
  response: { header: "http.response.header.", body: "http.response.body" },
};

function readHalf(record: LogRecord, side: Side): Piece {
  const keys = KEYS[side];
  let headers = "";
  for (const { key, value } of record.fields) {
    if (key.startsWith(keys.header)) headers += headerLines(key.slice(keys.header.length), value.text);
    else if (key === "http.user_agent") headers += headerLines("user-agent", value.text);
  }
  const operation = fieldText(record, "rpc.method") ?? fieldText(record, "aws.operation");
  return {
    side,
    headers,
    body: fieldText(record, keys.body),
    // Newer versions write the service first: `EC2/DescribeVpcs`.
    operation: operation?.slice(operation.lastIndexOf("/") + 1),
  };
}

function readRequest(record: LogRecord): Piece[] | undefined {
  const method = fieldText(record, "http.method") ?? fieldText(record, "http.request.method");
  const url = fieldText(record, "http.url") ?? fieldText(record, "url.full");
  return method && url ? [Object.assign(readHalf(record, "request"), { method, url })] : undefined;
}

function readResponse(record: LogRecord): Piece[] | undefined {
  const status = Number(fieldText(record, "http.status_code") ?? fieldText(record, "http.response.status_code"));
  return status ? [Object.assign(readHalf(record, "response"), { status })] : undefined;
}

export const awsSdkBase: Dialect = {
  id: "aws-sdk-base",
  detail: "dump",
  read(record) {
    const { text } = record.message;
    if (text.endsWith("HTTP Request Sent")) return readRequest(record);
    return text.endsWith("HTTP Response Received") ? readResponse(record) : undefined;
  },
};
