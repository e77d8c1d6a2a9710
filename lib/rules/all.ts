import { alreadyExists } from "./already-exists";
import { apiError } from "./api-error";
import { authFailure } from "./auth-failure";
import { concurrentWrites } from "./concurrent-writes";
import { decodeError } from "./decode-error";
import { deleteBlocked } from "./delete-blocked";
import { duplicateReads } from "./duplicate-reads";
import { errorInSuccessBody } from "./error-in-success-body";
import { filterIgnored } from "./filter-ignored";
import { getWithBody } from "./get-with-body";
import { goneAfterCreate } from "./gone-after-create";
import { htmlResponse } from "./html-response";
import { inconsistentResult } from "./inconsistent-result";
import { malformedUrl } from "./malformed-url";
import { networkError } from "./network-error";
import { providerCrash } from "./provider-crash";
import { providerInternalError } from "./provider-internal-error";
import { rateLimited } from "./rate-limited";
import { retryLoop } from "./retry-loop";
import type { Rule } from "./rule";
import { stateLock } from "./state-lock";
import { successTreatedAsError } from "./success-treated-as-error";
import { unfollowedPagination } from "./unfollowed-pagination";
import { waitTimeout } from "./wait-timeout";

/** Every rule. Among findings that are equally grave and sure, those of an earlier rule come first. */
export const RULES: readonly Rule[] = [
  // The plan alone
  // The plan against the traffic
  // Traffic and the text of errors
  getWithBody,
  filterIgnored,
  unfollowedPagination,
  authFailure,
  errorInSuccessBody,
  successTreatedAsError,
  rateLimited,
  waitTimeout,
  goneAfterCreate,
  networkError,
  htmlResponse,
  decodeError,
  malformedUrl,
  concurrentWrites,
  alreadyExists,
  deleteBlocked,
  retryLoop,
  apiError,
  duplicateReads,
  // Terraform's own diagnostics
  providerCrash,
  providerInternalError,
  inconsistentResult,
  stateLock,
];

export function ruleById(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}
