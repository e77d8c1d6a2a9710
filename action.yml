name: tfsift triage
description: Reads a bug report and its attached Terraform logs, and keeps one comment with the findings up to date.
branding:
  icon: filter
  color: purple

inputs:
  token:
    description: A token that may write issues.
    default: ${{ github.token }}
  issue:
    description: The issue's number.
    default: ${{ github.event.issue.number }}
  config:
    description: Paths of packs in the workspace, one a line. Later files win.
    default: ""
  missing-label:
    description: A label to keep on the issue while a log, plan, configuration or version is missing.
    default: ""
  finding-label:
    description: A label to keep on the issue while it shows an error or a warning.
    default: ""
  known-issue-label:
    description: A label to keep on the issue while it matches a known issue of a pack.
    default: ""
  max-megabytes:
    description: How much to download for one issue. Twenty times as much may be unpacked.
    default: "50"

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 22
        package-manager-cache: false
    - name: Install tfsift
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/install.js"
    # Nothing of the issue is an argument or a variable: the program asks the API for it.
    - name: Triage the issue
      shell: bash
      run: |
        cli="$GITHUB_ACTION_PATH/node_modules/tsx/dist/cli.mjs"
        node "$cli" --tsconfig "$GITHUB_ACTION_PATH/tsconfig.json" "$GITHUB_ACTION_PATH/action/main.ts"
      env:
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MISSING_LABEL: ${{ inputs.missing-label }}
        INPUT_FINDING_LABEL: ${{ inputs.finding-label }}
        INPUT_KNOWN_ISSUE_LABEL: ${{ inputs.known-issue-label }}
        INPUT_MAX_MEGABYTES: ${{ inputs.max-megabytes }}
