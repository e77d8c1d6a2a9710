import { fieldText, type LogRecord } from "../../../log/record";
import type { Dialect } from "../../dialect";
import { headerLines } from "../../header-text";
import { withHost } from "../../url";

// `logging.NewLoggingHTTPTransport` of terraform-plugin-sdk, and its copies in generated providers.

/** Each header is a field under its own name, which Go capitalises; the logger's own fields are not. */
function headersOf({ fields }: LogRecord): string {
  let headers = "";
  for (const { key, value } of fields) if (key >= "A" && key < "[") headers += headerLines(key, value.text);
  return headers;
}

export const tfHttp: Dialect = {
  id: "tf-http",
  detail: "dump",
  read(record) {
    const method = fieldText(record, "tf_http_req_method");
    const status = Number(fieldText(record, "tf_http_res_status_code"));
    if (!method && !status) return undefined;
    const shared = { id: fieldText(record, "tf_http_trans_id"), headers: headersOf(record) };
    if (status) return [{ side: "response", status, body: fieldText(record, "tf_http_res_body"), ...shared }];
    const url = withHost(fieldText(record, "tf_http_req_uri") ?? "/", fieldText(record, "Host"));
    return [{ side: "request", method, url, body: fieldText(record, "tf_http_req_body"), ...shared }];
  },
};
