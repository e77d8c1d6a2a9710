import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed, requestDump, responseDump } from "../../../../testing/http";

const RULE = "-".repeat(53);
const request = (action: string) =>
  `[aws-sdk-go] DEBUG: Request ec2/${action} Details:\n---[ REQUEST POST-SIGN ]-----\n${requestDump("POST /", `Action=${action}`)}\n${RULE}`;
const response = (action: string, status = 200) =>
  `[aws-sdk-go] DEBUG: Response ec2/${action} Details:\n---[ RESPONSE ]-----\n${responseDump(status)}\n${RULE}`;

test("pairs by operation, and gives each body to its own response", () => {
  const bodies = ["[aws-sdk-go] <DeleteVpcResponse/>", "[aws-sdk-go] <CreateVpcResponse/>"];
  expect(
    callsOf(
      printed(request("CreateVpc"), request("DeleteVpc"), response("DeleteVpc"), response("CreateVpc"), ...bodies),
    ),
  ).toEqual([
    "POST / Action=CreateVpc → 200 <CreateVpcResponse/>",
    "POST / Action=DeleteVpc → 200 <DeleteVpcResponse/>",
  ]);
});

test("a remark on a failure is no body", () => {
  const remark = "[aws-sdk-go] DEBUG: Validate Response ec2/CreateVpc failed, attempt 0/25\n\tstatus code: 400";
  expect(callsOf(printed(request("CreateVpc"), response("CreateVpc", 400), remark))).toEqual([
    "POST / Action=CreateVpc → 400",
  ]);
});

test("names the operation of a request whose heading was torn off", () => {
  const [exchange] = exchangesOf(printed(request("CreateVpc").replace(/.*/, "Creating"), response("CreateVpc")));
  expect(exchange).toMatchObject({ operation: "CreateVpc", intent: "create", status: 200 });
});
