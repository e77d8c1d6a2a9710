import { expect, test } from "vitest";
import { callsOf, exchangesOf, structured } from "../../../../testing/http";

const request = (id: string, fields = {}) =>
  structured("Sending HTTP Request", {
    tf_http_req_method: "GET",
    tf_http_req_uri: `/${id}`,
    tf_http_trans_id: id,
    ...fields,
  });
const response = (id: string, status: number, fields = {}) =>
  structured("Received HTTP Response", { tf_http_res_status_code: status, tf_http_trans_id: id, ...fields });

test("pairs by the transaction's id, whatever the order", () => {
  expect(callsOf(request("a"), request("b"), request("c"), response("c", 404), response("a", 200))).toEqual([
    "GET /a → 200",
    "GET /b → none",
    "GET /c → 404",
  ]);
});

test("takes headers and the RPC from the fields", () => {
  const rpc = { tf_rpc: "ReadDataSource", tf_req_id: "r1", tf_data_source_type: "acme_thing" };
  const [exchange] = exchangesOf(
    request("a", { Host: "h.example", ...rpc }),
    response("a", 200, { Vary: '["a", "b"]' }),
  );
  expect(exchange).toMatchObject({
    url: "https://h.example/a",
    pairing: "id",
    rpcId: "r1",
    resourceType: "data.acme_thing",
  });
  expect(exchange.response?.headers.map(({ value }) => value)).toEqual(["a", "b"]);
});

test("drops chunk sizes that stick to a request's body", () => {
  expect(callsOf(request("a", { tf_http_req_method: "PUT", tf_http_req_body: '7{"a":1}0' }))).toEqual([
    'PUT /a {"a":1} → none',
  ]);
});

test.each([
  String.raw`{\t"ok":\tfalse,\t"why":\t"a\tb"}`,
  String.raw`{${"\n"}\t"ok":\tfalse,${"\n"}\t"why":\t"a\tb"${"\n"}}`,
])("reads JSON whose tabs the logger spelled out", (body) => {
  const answer = structured("Received HTTP Response", { tf_http_res_status_code: 200, tf_http_res_body: body });
  const { state, tree } = exchangesOf(request("1"), answer)[0].response.body;
  expect([state, ...tree.children.map(({ text }) => text)]).toEqual(["whole", "false", "a\tb"]);
});
