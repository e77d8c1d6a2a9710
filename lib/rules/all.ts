import { alreadyExists } from "./already-exists";
import { apiError } from "./api-error";
import { authFailure } from "./auth-failure";
import { concurrentWrites } from "./concurrent-writes";
import { cosmeticDiff } from "./cosmetic-diff";
import { decodeError } from "./decode-error";
import { deleteBlocked } from "./delete-blocked";
import { droppedFromState } from "./dropped-from-state";
import { duplicateReads } from "./duplicate-reads";
import { emptyVsNullDiff } from "./empty-vs-null-diff";
import { errorInSuccessBody } from "./error-in-success-body";
import { filterIgnored } from "./filter-ignored";
import { getWithBody } from "./get-with-body";
import { goneAfterCreate } from "./gone-after-create";
import { htmlResponse } from "./html-response";
import { immutableUpdate } from "./immutable-update";
import { inconsistentResult } from "./inconsistent-result";
import { malformedUrl } from "./malformed-url";
import { maskedSecretDiff } from "./masked-secret-diff";
import { needlessReplacement } from "./needless-replacement";
import { networkError } from "./network-error";
import { notFoundNotRemoved } from "./not-found-not-removed";
import { numberPrecision } from "./number-precision";
import { orderOnlyDiff } from "./order-only-diff";
import { perpetualDiff } from "./perpetual-diff";
import { plannedChangeNotApplied } from "./planned-change-not-applied";
import { providerCrash } from "./provider-crash";
import { providerInternalError } from "./provider-internal-error";
import { rateLimited } from "./rate-limited";
import { readMismatch } from "./read-mismatch";
import { retryLoop } from "./retry-loop";
import type { Rule } from "./rule";
import { serverDefaultRemoved } from "./server-default-removed";
import { stateLock } from "./state-lock";
import { successTreatedAsError } from "./success-treated-as-error";
import { unconfiguredValueKept } from "./unconfigured-value-kept";
import { unfollowedPagination } from "./unfollowed-pagination";
import { unknownCascade } from "./unknown-cascade";
import { unplannedChange } from "./unplanned-change";
import { waitTimeout } from "./wait-timeout";
import { wrongObjectRead } from "./wrong-object-read";
import { zeroValueDropped } from "./zero-value-dropped";

/** Every rule. Among findings that are equally grave and sure, those of an earlier rule come first. */
export const RULES: readonly Rule[] = [
  // The plan alone
  needlessReplacement,
  unknownCascade,
  maskedSecretDiff,
  numberPrecision,
  cosmeticDiff,
  orderOnlyDiff,
  emptyVsNullDiff,
  serverDefaultRemoved,
  perpetualDiff,
  // The plan against the traffic
  wrongObjectRead,
  readMismatch,
  droppedFromState,
  zeroValueDropped,
  plannedChangeNotApplied,
  unplannedChange,
  unconfiguredValueKept,
  immutableUpdate,
  notFoundNotRemoved,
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
