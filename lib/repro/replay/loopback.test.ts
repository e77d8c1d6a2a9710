import { expect, test } from "vitest";
import { redirectSetting } from "./loopback";

test.each([
  ["http://localhost:8200/v1", "http://PROXY/v1"],
  ["HTTPS://LOCALHOST/", "HTTPS://PROXY/"],
  ["http://user:word@127.8.0.1:81", "http://user:word@PROXY"],
  ["http://[::1]:81/", "http://PROXY/"],
  ["http://[::ffff:127.0.0.1]/", "http://PROXY/"],
  ["127.0.0.1:8500", "PROXY"],
  ["localhost", "loopback.invalid"],
  ["https://localhost.example/", "https://localhost.example/"],
  ["127.0.0.10.example", "127.0.0.10.example"],
])("%s becomes %s", (setting, redirected) => {
  expect(redirectSetting(setting, "PROXY")).toBe(redirected);
});
