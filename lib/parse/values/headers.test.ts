import { expect, test } from "vitest";
import { decodeHeaders } from "./headers";

test("reads up to the first line that is no header", () => {
  expect(decodeHeaders("GET /\nHost: Host \r\nEmpty:\r\n\r\nBody: no", 6)).toMatchObject({
    to: 27,
    children: [
      { key: "Host", text: "Host", from: 12, to: 16 },
      { key: "Empty", text: "" },
    ],
  });
});
