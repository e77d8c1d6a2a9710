/** What follows the list of options in each `--help`. */
export const HELP = {
  tfsift: `
Examples:
  tfsift                                  open the app
  tfsift run -- terraform plan            capture, redact and diagnose in one step
  tfsift redact debug.log -o clean.log    remove credentials and identifiers
  tfsift review debug.log                 read the words that would stay
  tfsift analyze debug.log plan.txt       name the bug
  tfsift diff good.log bad.log            what changed since it last worked?
  tfsift share debug.log -o bundle.zip    make one file to attach to an issue
  tfsift check clean.log                  is anything left to remove?
  tfsift replay bundle.zip                run a reporter's bug without their account

Exit status:
  0  done
  1  check found something, analyze met --fail-on, diff found a difference, or replay did not reproduce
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
so a pipe hides the prompt of terraform apply: use tfsift run there.`,

  review: `
Examples:
  tfsift review debug.log plan.txt --learn-from .
  tfsift review tfsift-report.zip
  tfsift review --json debug.log | jq -r '.left[].text'

The output shows the names and identifiers that were removed, so keep it private.`,

  analyze: `
Examples:
  tfsift analyze debug.log
  tfsift analyze debug.log plan.txt main.tf --fail-on error
  tfsift analyze --reply issue.md bundle.zip
  tfsift analyze --json debug.log | jq '.exchanges[] | select(.status >= 400)'`,

  diff: `
Examples:
  tfsift diff good.log bad.log
  tfsift diff good.log bad.log --with-good good-plan.txt --with-bad bad-plan.txt --markdown
  tfsift diff terraform.log --good-run 2 --bad-run 5

Times, request ids, signatures, tokens, polling counts and the order of calls are ignored.

Exit status:
  0  the two are alike, but perhaps for their time
  1  they differ`,

  share: `
Examples:
  tfsift share debug.log --resource aws_vpc.main -o slice.log
  tfsift share debug.log --format markdown --note "The diff returns after each apply."
  tfsift share debug.log plan.txt --finding order-only-diff -o bundle.zip
  tfsift share debug.log -o traffic.har
  tfsift share debug.log plan.txt --repro plan.json -o bundle.zip

The endings .gz, .md, .zip, .har and .yaml choose the format. Any format can be a slice.`,

  run: `
Examples:
  tfsift run -- terraform plan -target=aws_vpc.main
  tfsift run -o apply.zip -- tofu apply

The command runs as it would alone, and its exit status is passed on. The raw log is deleted afterwards.`,

  replay: `
Examples:
  tfsift replay bundle.zip --provider hashicorp/aws           the reporter's version
  tfsift replay bundle.zip --provider hashicorp/aws@6.46.0    another one
  tfsift replay bundle.zip --plugin-dir ~/go/bin              your own build

Exit status:
  0  the plan is the reporter's
  1  it is not
  2  it could not be run, or the bundle was refused`,

  check: `
Examples:
  tfsift check clean.log
  tfsift check --profile credentials artifacts/*.log`,
} as const;
