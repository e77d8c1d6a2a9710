import { describe, expect, test } from "vitest";
import { madeUp, madeUpHex, madeUpUuid, redacted } from "../../testing/redaction";
import { isPlaceholder } from "../../text/placeholders";

const UUID = madeUpUuid();

const SHAPES = {
  "a token keeps its scheme": [`Authorization: Bearer ${madeUp(30)}`, "Authorization: Bearer REDACTED-token-1"],
  "a cookie keeps its name and attributes": [
    "Set-Cookie: sid=tulip; Path=/",
    "Set-Cookie: sid=REDACTED-cookie-1; Path=/",
  ],
  "a credential tells its kind": [
    `password=tulip api_key=daisy sig=${madeUp(20)} client_secret=aster password_hash=${madeUpHex(32)} user_data=${btoa("#!/bin/sh\nls\n")}`,
    "password=REDACTED-password-1 api_key=REDACTED-key-1 sig=REDACTED-signature-1 client_secret=REDACTED-secret-1 password_hash=REDACTED-hash-1 user_data=REDACTED-blob-1",
  ],
  "equal credentials are equal, and letter case makes another": [
    "password=tulip password=daisy password=tulip password=Tulip",
    "password=REDACTED-password-1 password=REDACTED-password-2 password=REDACTED-password-1 password=REDACTED-password-3",
  ],
  "a UUID keeps its shape and letter case": [
    `id=${UUID} id=${UUID.toUpperCase()}`,
    "id=aaaaaaaa-0000-4000-8000-000000000001 id=AAAAAAAA-0000-4000-8000-000000000001",
  ],
  "a hex id keeps its length, and an AWS id its prefix": [
    `zone_id=${madeUpHex(32)} vpc-0${madeUpHex(16)}`,
    "zone_id=aaaaaaaa000000000000000000000001 vpc-aaaaaaaa000000002",
  ],
  "a number stays a number, also in its exponent form": [
    `{"id":12765039} GET /probes/1.2765039e+07`,
    `{"id":90000001} GET /probes/9.0000001e+07`,
  ],
  "an ARN loses only its private parts": [
    "arn:aws:iam::210987654321:user/jdoe arn:aws:s3:::ledgers-eu/*",
    "arn:aws:iam::900000000001:user/user1 arn:aws:s3:::bucket1/*",
  ],
  "hosts keep their relations, case and trailing dot": [
    "jo@fernwhistle.com https://db7.fernwhistle.com WWW.FERNWHISTLE.COM. marrowgate.io",
    "user1@domain1.example https://host1.domain1.example WWW.DOMAIN1.EXAMPLE. domain2.example",
  ],
  "an encoded email stays encoded": ["?to=jo%40fernwhistle.com&a=1", "?to=user1%40domain1.example&a=1"],
  "networks keep which holds which": [
    "10.8.0.0/16 10.8.4.0/24 10.8.4.9 10.9.0.1 0.0.0.0/0 127.0.0.1",
    "240.0.0.0/16 240.0.1.0/24 240.0.1.1 240.1.0.1 0.0.0.0/0 127.0.0.1",
  ],
  "an address keeps its odd spelling": ["10.1.0.9 10.01.0.9", "240.0.0.1 240.000.000.001"],
  "an IPv6 address is one for documentation": ["2a01:4f8:1:2::7 ::/0", "2001:db8::1 ::/0"],
  "those of the input are not given out again": [
    "token=REDACTED-token-1 token=tulip user1@domain1.example jo@fernwhistle.com",
    "token=REDACTED-token-1 token=REDACTED-token-2 user1@domain1.example user2@domain2.example",
  ],
  "a real value that resembles one still goes": [
    "token=REDACTED-token-1x7Kq password=user1 pin=9001 https://host1.fernwhistle.com bucket=org1-ledgers",
    "token=REDACTED-token-2 password=REDACTED-password-1 pin=REDACTED-password-2 https://host1.domain1.example bucket=org1-word1",
  ],
};

describe("placeholders", () => {
  test.each(Object.entries(SHAPES))("%s", async (_, [text, expected]) => {
    expect(await redacted(text)).toBe(expected);
    expect(await redacted(expected)).toBe(expected);
  });

  test("are counters, which tell nothing of the value", async () => {
    const log = (seed) => `token=${madeUp(30, seed)} id=${madeUpUuid(seed)} ip=198.51.${seed}.7`;
    expect(await redacted(log(1))).toBe(await redacted(log(2)));
  });

  test("are recognised narrowly", () => {
    const near = ["REDACTED-token-", "REDACTED-thing-1", "user", "user01", "912345678901", "239.0.0.1", "domain1.com"];
    expect(near.filter(isPlaceholder)).toEqual([]);
  });
});
