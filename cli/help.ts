/** What follows the list of options in each `--help`. */
export const HELP = {
  tfsift: `
Examples:
  tfsift                                  open the app
  tfsift redact debug.log -o clean.log    remove credentials and identifiers
  tfsift analyze debug.log plan.txt       name the bug
  tfsift share debug.log -o bundle.zip    make one file to attach to an issue
  tfsift check clean.log                  is anything left to remove?

Exit status:
  0  done
  1  check found something, or analyze met --fail-on
  2  wrong usage, or a file could not be read or written
  3  the final check found a known value in the output, and stopped it
  4  a bug in tfsift`,

  redact: `
Examples:
  set -o pipefail
  TF_LOG=DEBUG terraform plan 2>&1 | tfsift redact > clean.log
  tfsift redact --profile strict debug.log.gz -o clean.log.gz
  tfsift redact debug.log plan.txt main.tf --out-dir clean

Several inputs share one set of placeholders. Nothing is written until the input has ended,
so a pipe hides the prompt of terraform apply: set TF_LOG_PATH there instead.`,

  analyze: `
Examples:
  tfsift analyze debug.log
  tfsift analyze debug.log plan.txt main.tf --fail-on error
  tfsift analyze --json debug.log | jq '.exchanges[] | select(.status >= 400)'`,

  share: `
Examples:
  tfsift share debug.log --resource aws_vpc.main -o slice.log
  tfsift share debug.log --format markdown --note "The diff returns after each apply."
  tfsift share debug.log plan.txt --finding order-only-diff -o bundle.zip
  tfsift share debug.log -o traffic.har

The endings .gz, .md, .zip and .har choose the format. Any format can be a slice.`,

  check: `
Examples:
  tfsift check clean.log
  tfsift check --profile credentials artifacts/*.log`,
} as const;
