# Copy to .github/ISSUE_TEMPLATE/bug-report.yml, and replace TFSIFT_URL with where you host the app.
name: Bug report
description: The provider fails, or plans a change that you did not ask for.
labels: [bug]
body:
  - type: markdown
    attributes:
      value: |
        **A debug log holds your credentials.** Pass it through [tfsift](TFSIFT_URL) before you attach it. That happens
        on your machine, and nothing is uploaded.
  - type: textarea
    id: what
    attributes:
      label: What happened, and what did you expect?
      description: Give the steps, and the last version that worked, if one did.
    validations:
      required: true
  - type: textarea
    id: log
    attributes:
      label: Debug log
      description: |
        Run the failing command as `tfsift run -- terraform plan`, and drop `tfsift-report.zip` here.
        Without the command, run `TF_LOG=DEBUG terraform plan -no-color > run.log 2>&1`, open `run.log` in tfsift, and
        drop the bundle from its Share screen here. A link to a gist works too.
    validations:
      required: true
  - type: textarea
    id: configuration
    attributes:
      label: Configuration
      description: The smallest one that shows the problem. `tfsift redact main.tf` takes the private values out.
      render: hcl
  - type: textarea
    id: versions
    attributes:
      label: Versions
      description: The output of `terraform version` or `tofu version`, and the server's version if you host it.
      render: text
