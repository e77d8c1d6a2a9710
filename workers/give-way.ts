const WAIT_MS = 15;

/**
 * A pass over a small log runs in this worker, megabytes at a stretch. So it first lets through the quick questions
 * that the page asked in the same breath, such as those that show a decision.
 */
export function giveWay(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, WAIT_MS));
}
