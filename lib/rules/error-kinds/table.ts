import type { Rule } from "../rule";
import {
  ALREADY_EXISTS,
  BAD_CONFIGURATION,
  BAD_STATEMENT,
  CODING_ERROR,
  CONCURRENT,
  IMMUTABLE,
  IN_USE,
  PROVISIONER_FAILED,
  STATE_LOCK,
} from "../shared/errors/phrases";
import { delayedDeletes, firstAttempt, holdersOfId, lockHolder, schemaPath, unchangeableField } from "./details";
import { type ErrorKind, ruleForKind } from "./error-kind";

const ERROR_KINDS: readonly ErrorKind[] = [
  {
    id: "already-exists",
    summary: "A create collides with an existing object.",
    fires:
      'A create fails with "already exists", "already taken", "duplicate" or "needs to be imported", at any status. If the same request timed out or got a 5xx earlier, it says that the provider collided with its own first attempt. Info for a 409 that gives no such reason.',
    silent: "The provider adopts the object and carries on, or the conflict comes of concurrent writes.",
    fault: "unknown",
    cause: "Unknown. The object may never have been imported, or an earlier run made it and did not save its id.",
    workaround: "Import the object, or give this one another name.",
    explains: ["api-error"],
    during: ({ action, call, address, status, diagnostic }) =>
      !/^(?:Validate|Plan)/.test(diagnostic.rpc ?? "") &&
      (action === "create" || call?.intent === "create" || (!action && (address ?? status) !== undefined)),
    words: ALREADY_EXISTS,
    // The request may also repeat something within itself.
    unless: [
      CONCURRENT,
      /duplicate (?:\w+ ){0,2}(?:in (?:the )?(?:request|list|input)|not allowed)|contains? duplicate/i,
    ],
    status: 409,
    because: "the object already exists",
    details: firstAttempt,
  },
  {
    id: "delete-blocked",
    summary: "A delete is refused because the object is in use.",
    fires:
      'A delete fails with a dependency, "in use", "attached" or "not empty". It names the resources in the plan that refer to the object\'s id. Info if the delete went through in the end, and for a 409 that gives no such reason.',
    silent: "A 404 on a delete, deletion protection, and an object that is busy.",
    fault: "unknown",
    cause:
      "Unknown. It may be Terraform's order of operations, or a Delete that neither detaches the object nor waits.",
    workaround: "Detach the object in an earlier apply, or set `create_before_destroy`.",
    explains: ["api-error", "retry-loop", "wait-timeout"],
    during: ({ action, call, status, said }) =>
      (action === "delete" || call?.intent === "delete") &&
      status !== 404 &&
      (IN_USE.test(said) || !CONCURRENT.test(said)),
    words: IN_USE,
    unless: [/(?:deletion|delete|termination)[ _]?protect|prevent_destroy/i],
    status: 409,
    because: "the object is still in use",
    details: holdersOfId,
    survived: delayedDeletes,
  },
  {
    id: "immutable-update",
    summary: "An update in place was planned for a field that cannot change.",
    fires: 'An update fails with words such as "immutable", "cannot be changed" or "read-only".',
    silent: 'An invalid value; a passing state ("cannot be modified while…"); a missing permission.',
    fault: "provider",
    cause: "The attribute lacks ForceNew or RequiresReplace.",
    workaround: "Replace the object with -replace, or undo the change.",
    explains: ["api-error", "retry-loop"],
    during: ({ action = "update", status, step, change }) =>
      status !== 401 && (action === "update" || (!step && change?.action === "update")),
    words: IMMUTABLE,
    unless: [
      /permission|not authori[sz]ed|access denied|privilege|insufficient/i,
      new RegExp(
        String.raw`(?=${IMMUTABLE.source}).{0,150}?(?:\b(?:while|until|during|unless)\b(?! (?:updating|modifying|creat))|\bwhen (?:it|the \w+) is|in progress|currently|(?:current|this|\w+ing) state|at this time|try again)`,
        "i",
      ),
    ],
    because: "it touches something that cannot be changed in place",
    details: unchangeableField,
  },
  {
    id: "invalid-statement",
    summary: "A database rejects a statement that the provider built.",
    fires:
      "An error tells of a syntax error in SQL or a like language, or of a column, option or function that the server lacks.",
    silent: "A missing privilege, an object that exists or is missing, and syntax errors in JSON, YAML or a policy.",
    fault: "provider",
    cause:
      "The provider writes a statement that this server does not take: a name or value unquoted, or another version's syntax.",
    workaround:
      "Avoid the name or option that the error points to, and check which server versions the provider supports.",
    explains: ["api-error"],
    words: BAD_STATEMENT,
    unless: [/already exists|not authori[sz]ed|(?:permission|access|command) denied|insufficient privilege/i],
    because: "the database rejected a statement",
  },
  {
    id: "provider-internal-error",
    summary: "The plugin framework reports a coding error in the provider.",
    fires:
      '"Value Conversion Error", "Unable to Upgrade Resource State", "Missing Resource State After Create", "Invalid address to set", or any error that calls itself always the provider\'s fault. It shows the path and the target type.',
    silent: "Ordinary validation errors, broken plans and crashes.",
    fault: "provider",
    cause: "The provider's code does not fit its schema, or a state that an older version saved.",
    workaround: "Pin the previous version of the provider, or pass a literal value where one is computed.",
    words: CODING_ERROR,
    because: "of a coding error in the provider",
    details: schemaPath,
  },
  {
    id: "state-lock",
    summary: "The state lock could not be taken or released.",
    fires:
      '"Error acquiring the state lock", or releasing it. It shows who holds the lock, for which operation, and its age.',
    silent: '"Acquiring state lock" alone, and a wait that ends well.',
    fault: "environment",
    cause: "Not the provider: the backend refused the lock.",
    workaround: "Act on the backend's message.",
    ofCore: true,
    words: STATE_LOCK,
    because: "of the state lock",
    details: lockHolder,
  },
  {
    id: "provisioner-failed",
    summary: "A provisioner made the run fail.",
    fires: "A `local-exec`, `remote-exec` or `file` provisioner ends in an error.",
    silent: "A provisioner whose failure is ignored with `on_failure = continue`.",
    fault: "unknown",
    cause: "Not the provider. The command or its connection failed, and only its output can tell why.",
    workaround: "Run the command by hand. After a create the resource is tainted, so the next apply replaces it.",
    ofCore: true,
    words: PROVISIONER_FAILED,
    because: "a provisioner failed",
  },
  {
    id: "invalid-configuration",
    summary: "The configuration was rejected before anything was sent.",
    fires: "Terraform, a condition or a provider's validation rejects an argument, a reference or a variable's value.",
    silent: "Warnings, and values that only the API rejects.",
    fault: "configuration",
    cause: "The configuration breaks the language's rules, the provider's schema or a condition of its own.",
    workaround: "Mend what the error names. If this worked before, read the provider's upgrade guide.",
    ofCore: true,
    words: BAD_CONFIGURATION,
    because: "the configuration was rejected",
  },
];

export const ERROR_KIND_RULES: readonly Rule[] = ERROR_KINDS.map(ruleForKind);
