import { failedStep, log, printedError } from "../../testing/drawn-log";
import { testRule } from "../../testing/rules";

testRule("network-error", {
  quiet: {
    "a plugin that exits": log`
      [DEBUG] provider.stdio: received EOF, stopping recv loop: err="rpc error: code = Unavailable desc = transport is closing"`,
    "a probe for instance metadata": log`
      P [DEBUG] request failed: Get "http://169.254.169.254/latest": dial tcp 169.254.169.254:80: i/o timeout`,
    "a log that is cut off after a request": log`
      > GET /things`,
    "the server's own trouble": failedStep(
      "Creating...",
      "500 Internal Server Error: dial tcp 127.0.0.1:5432: connection refused",
    ),
  },
  reports: {
    DNS: {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        'Get "https://api.acme.dev/things": dial tcp: lookup api.acme.dev on 127.0.0.53:53: no such host',
      ),
      mentions: ["DNS did not resolve api.acme.dev"],
      resources: ["acme_thing.a"],
    },
    "a certificate": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        'Get "https://api.acme.dev/things": tls: failed to verify certificate: x509: certificate has expired',
      ),
      mentions: ["certificate of api.acme.dev"],
    },
    "a refused connection": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        'Get "http://localhost/api": dial tcp [::1]:80: connect: connection refused',
      ),
      mentions: ["no TCP connection to localhost"],
    },
    "a proxy": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        'Get "https://api.acme.dev/things": proxyconnect tcp: connection refused',
      ),
      mentions: ["proxy"],
    },
    "a timeout": {
      input: failedStep(
        "Refreshing state... [id=t-81]",
        'Get "https://api.acme.dev/things": context deadline exceeded (Client.Timeout exceeded while awaiting headers)',
      ),
      mentions: ["in time"],
    },
    "EOF, with the unanswered request": {
      input: log`
        acme_thing.a: Refreshing state... [id=t-81]
        > GET /things/t-81
        ${printedError('Get "https://api.acme.dev/things/t-81": EOF', "acme_thing.a")}`,
      mentions: ["dropped"],
      evidence: ["Sending HTTP Request"],
    },
    "what a retry cured": {
      input: log`
        P [ERROR] GET https://api.acme.dev/things request failed: read: connection reset by peer
        No changes. Your infrastructure matches the configuration.`,
      severity: "info",
    },
  },
});
