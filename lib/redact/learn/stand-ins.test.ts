import { expect, test } from "vitest";
import { found } from "./find";
import { generalise, restore } from "./stand-ins";

const VERDICT = { detector: "random", kind: "secret", reason: "test" } as const;

test("texts that differ only in random ids and seconds become one", () => {
  const first = generalise("id=1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed vpc-0f9e8d7c6b5a49382 48211907 at 10:21:07Z");
  const second = generalise("id=6ec0bd7f-11c0-43da-975e-2a8ad9ebae0b vpc-08d1c2e3f4a5b6978 48213355 at 10:21:44Z");
  expect(first.text).toBe(second.text);
});

test.each([
  ["a placeholder", "aaaaaaaa-0000-4000-8000-000000000007"],
  ["the nil UUID", "00000000-0000-0000-0000-000000000000"],
  ["a date", "20250304"],
  ["a size", "107374182400"],
  ["an id that an escape runs into", "%220f9e8d7c6b5a49382%22"],
  ["a long number", "4111111111111111"],
  ["a password in hex", Buffer.from("correct-horse").toString("hex")],
  ["hex inside a longer word", "tok_0f9e8d7c6b5a49382Z"],
])("%s is inspected as it is", (_, text) => {
  expect(generalise(text).text).toBe(text);
});

test("what is found has the original's value, also where it was escaped", () => {
  const original = 'a\\"0f9e8d7c6b5a49382 8d1c2e3f4a5b69781';
  const general = generalise(original);
  const [escaped, plain] = general.text.split(" ");
  const finds = [
    { ...found(VERDICT, escaped.replace("\\", ""), 0), to: escaped.length },
    found(VERDICT, plain, escaped.length + 1),
  ];
  expect(restore(finds, original, general).map(({ value }) => value)).toEqual([
    'a"0f9e8d7c6b5a49382',
    "8d1c2e3f4a5b69781",
  ]);
});
