import { log, loggedApply, printedError } from "./drawn-log";

const read = '> GET /things/7\n< 200 {"id":7,"size":1,"tier":"basic"}';

/** An update that works with acme 1.2.3. */
export const WORKING = log`${loggedApply(read, "Update", '> PUT /things/7 {"size":2,"tier":"basic"}', '< 200 {"id":7}')}
Apply complete! Resources: 0 added, 1 changed, 0 destroyed.`;

/** The same with acme 1.3.0, which sends a number as a string. */
export const BROKEN = log`${loggedApply(
  read,
  "Update",
  '> PUT /things/7 {"size":"2","tier":"basic"}',
  '< 422 {"message":"size must be a number"}',
  printedError("updating the thing: 422 size must be a number", "acme_thing.a"),
)}`.replaceAll("v1.2.3", "v1.3.0");
