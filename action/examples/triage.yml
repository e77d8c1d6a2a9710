# Copy to .github/workflows/triage.yml, and replace OWNER and REF.
name: Triage bug reports

on:
  issues:
    types: [opened, edited, labeled]
  issue_comment:
    types: [created, edited, deleted]

permissions:
  contents: read
  issues: write

jobs:
  triage:
    if: >-
      !github.event.issue.pull_request &&
      contains(github.event.issue.labels.*.name, 'bug') &&
      (github.event_name == 'issues' || github.event.comment.user.id == github.event.issue.user.id)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    # Two jobs at once could each make a comment.
    concurrency: triage-${{ github.event.issue.number }}
    steps:
      # Only for the pack. Without one, leave out this step and `config`.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/tfsift@REF
        with:
          config: .github/tfsift-pack.json
          missing-label: needs-information
