import { expect, test } from "vitest";
import { intentOf, operationOf } from "./operation";

const graphql = (query: string) => JSON.stringify({ query });

test.each([
  ["POST", "/", "", "Action=DescribeVpcs&Version=1", "DescribeVpcs", "read"],
  ["POST", "/", "X-Amz-Target: Dynamo_2012.BatchGetItem\n", "{}", "BatchGetItem", "read"],
  ["GET", "/api?command=deleteZone&id=1", "", "", "deleteZone", "delete"],
  ["POST", "/sdk", 'Soapaction: "urn:vim/CreateFolder"\n', "<a/>", "CreateFolder", "create"],
  ["POST", "/rpc", "", '{"jsonrpc":"2.0","method":"host.get"}', "host.get", "read"],
  ["POST", "/graphql", "", graphql("query($id:ID!){\n node(id:$id){id}}"), "node", "read"],
  ["POST", "/graphql", "", graphql("mutation Make{ rule: alertsRuleCreate{id}}"), "Make", "create"],
  ["POST", "/graphql", "", graphql("mutation{ pinIssue{id}}"), "pinIssue", "update"],
  ["POST", "/index/_search", "", '{"query":"name:web"}', undefined, "read"],
  ["POST", "/accounts/a/listKeys", "", "", undefined, "read"],
  ["POST", "/projects/p:getIamPolicy", "", "", undefined, "read"],
  ["POST", "/projects/p:setIamPolicy", "", "", undefined, "update"],
  ["POST", "/oauth2/token", "", "grant_type=password", undefined, "other"],
  ["POST", "/checks", "", '{"method":"GET"}', undefined, "create"],
  ["PATCH", "/checks/1", "", "{}", undefined, "update"],
])("%s %s with %j %j is %s, a %s", (method, url, headers, body, name, intent) => {
  const operation = operationOf(url, headers, body);
  expect([operation?.name, intentOf(method, url, operation, 200)]).toEqual([name, intent]);
});
