import { alreadyExists } from "./errors/already-exists";
import { apiError } from "./errors/api-error";
import { authFailure } from "./errors/auth-failure";
import { decodeError } from "./errors/decode-error";
import { deleteBlocked } from "./errors/delete-blocked";
import { inconsistentResult } from "./errors/inconsistent-result";
import { networkError } from "./errors/network-error";
import { providerCrash } from "./errors/provider-crash";
import { providerInternalError } from "./errors/provider-internal-error";
import { stateLock } from "./errors/state-lock";
import { waitTimeout } from "./errors/wait-timeout";
import { cosmeticDiff } from "./plan/cosmetic-diff";
import { emptyVsNullDiff } from "./plan/empty-vs-null-diff";
import { maskedSecretDiff } from "./plan/masked-secret-diff";
import { needlessReplacement } from "./plan/needless-replacement";
import { numberPrecision } from "./plan/number-precision";
import { orderOnlyDiff } from "./plan/order-only-diff";
import { perpetualDiff } from "./plan/perpetual-diff";
import { serverDefaultRemoved } from "./plan/server-default-removed";
import { unknownCascade } from "./plan/unknown-cascade";
import { droppedFromState } from "./plan-and-traffic/dropped-from-state";
import { immutableUpdate } from "./plan-and-traffic/immutable-update";
import { notFoundNotRemoved } from "./plan-and-traffic/not-found-not-removed";
import { plannedChangeNotApplied } from "./plan-and-traffic/planned-change-not-applied";
import { readMismatch } from "./plan-and-traffic/read-mismatch";
import { unconfiguredValueKept } from "./plan-and-traffic/unconfigured-value-kept";
import { unplannedChange } from "./plan-and-traffic/unplanned-change";
import { wrongObjectRead } from "./plan-and-traffic/wrong-object-read";
import { zeroValueDropped } from "./plan-and-traffic/zero-value-dropped";
import type { Rule } from "./rule";
import { concurrentWrites } from "./traffic/concurrent-writes";
import { duplicateReads } from "./traffic/duplicate-reads";
import { errorInSuccessBody } from "./traffic/error-in-success-body";
import { filterIgnored } from "./traffic/filter-ignored";
import { getWithBody } from "./traffic/get-with-body";
import { goneAfterCreate } from "./traffic/gone-after-create";
import { htmlResponse } from "./traffic/html-response";
import { malformedUrl } from "./traffic/malformed-url";
import { rateLimited } from "./traffic/rate-limited";
import { retryLoop } from "./traffic/retry-loop";
import { successTreatedAsError } from "./traffic/success-treated-as-error";
import { unfollowedPagination } from "./traffic/unfollowed-pagination";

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
