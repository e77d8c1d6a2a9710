import { ERROR_KIND_RULES } from "./error-kinds/table";
import { apiError } from "./errors/api-error";
import { authFailure } from "./errors/auth-failure";
import { decodeError } from "./errors/decode-error";
import { inconsistentResult } from "./errors/inconsistent-result";
import { networkError } from "./errors/network-error";
import { notFoundNotRemoved } from "./errors/not-found-not-removed";
import { providerCrash } from "./errors/provider-crash";
import { successTreatedAsError } from "./errors/success-treated-as-error";
import { waitTimeout } from "./errors/wait-timeout";
import { FALSE_DIFF_RULES } from "./plan/false-diffs";
import { needlessReplacement } from "./plan/needless-replacement";
import { newDefault } from "./plan/new-default";
import { perpetualDiff } from "./plan/perpetual-diff";
import { serverDefaultRemoved } from "./plan/server-default-removed";
import { unknownCascade } from "./plan/unknown-cascade";
import { droppedFromState } from "./plan-and-traffic/dropped-from-state";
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
import { stalledCall } from "./traffic/stalled-call";
import { unfollowedPagination } from "./traffic/unfollowed-pagination";
import { valueRewritten } from "./traffic/value-rewritten";

/** Every rule. Among findings that are equally grave and sure, those of an earlier rule come first. */
export const RULES: readonly Rule[] = [
  // The plan alone
  needlessReplacement,
  unknownCascade,
  ...FALSE_DIFF_RULES,
  newDefault,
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
  ...ERROR_KIND_RULES,
  stalledCall,
  retryLoop,
  apiError,
  duplicateReads,
  valueRewritten,
  // Terraform's own diagnostics
  providerCrash,
  inconsistentResult,
];

export function ruleById(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}
