import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("concurrent-writes", {
  quiet: {
    "parallel writes that all succeed": log`
      a> PUT /pools/7/members/1 {}
      b> PUT /pools/7/members/2 {}
      a< 201 {}
      b< 201 {}`,
    'a 409 that means "exists"': log`
      a> PUT /pools/7/members/1 {}
      b> PUT /pools/7/members/2 {}
      a< 201 {}
      b< 409 {"message":"member already exists"}
      ${printedError("409: member already exists", "acme_thing.a")}`,
    "a 409 with nothing else in flight": log`
      > PUT /pools/7/members/1 {}
      < 409
      ${printedError("409 Conflict", "acme_thing.a")}`,
    "overlapping writes to different objects": log`
      a> PUT /pools/7 {}
      b> PUT /disks/2 {}
      a< 200 {}
      b< 409
      ${printedError("409 Conflict", "acme_thing.a")}`,
    "one read and write after the other": log`
      > GET /acl
      < 200 {"users":[]}
      > PUT /acl {"users":["ann"]}
      < 200 {}
      > GET /acl
      < 200 {"users":["ann"]}
      > PUT /acl {"users":["bob"]}
      < 200 {}`,
  },
  reports: {
    "a setting that a stale write sets back": {
      input: log`
        a> GET /settings
        b> GET /settings
        a< 200 {"mfa":"off","sso":"off"}
        b< 200 {"mfa":"off","sso":"off"}
        a> POST /settings {"mfa":"on","sso":"off"}
        b> POST /settings {"mfa":"off","sso":"on"}
        a< 200 {}
        b< 200 {}`,
      mentions: ['mfa "on"'],
    },
    "writes under one parent": {
      input: log`
        a> PUT /pools/7/members/1 {}
        b> PUT /pools/7/members/2 {}
        a< 201 {}
        b< 409
        ${printedError("409 Conflict", "acme_thing.a")}`,
      mentions: ["409", "/pools/7/members/1"],
    },
    "a conflict that a retry cured": {
      input: log`
        a> PUT /pools/7/members/1 {}
        b> PUT /pools/7/members/2 {}
        a< 201 {}
        b< 423
        > PUT /pools/7/members/2 {}
        < 201 {}`,
      severity: "info",
    },
    "an error that says so": {
      input: failedStep(
        "Creating...",
        'Code="AnotherOperationInProgress" Message="Another operation on this or dependent resource is in progress"',
      ),
      resources: ["acme_thing.a"],
    },
    "a silent lost update": {
      input: log`
        a> GET /acl
        b> GET /acl
        a< 200 {"users":[]}
        b< 200 {"users":[]}
        a> PUT /acl {"users":["ann"]}
        a< 200 {}
        b> PUT /acl {"users":["bob"]}
        b< 200 {}`,
      mentions: ['"ann"', "lost"],
    },
  },
});
