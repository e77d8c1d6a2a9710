/** Every detector, with what it finds. */
const DETECTORS = {
  "secret-key": "a value under a name such as password, token or api_key",
  authorization: "the credentials of an Authorization header, or those after Bearer or Basic",
  cookie: "the values of a Cookie or Set-Cookie header",
  "named-value": "the value beside a secret's name, or beside a flag that calls it secret",
  container: "the contents of a Kubernetes Secret, a secret store, user data or a state file",
  sensitive: "what a plan marks sensitive",
  variable: "a variable, or a value under a name such as key, that is not made of plain words",
  command: "a password in a command line, an SQL statement or a sentence",
  "url-login": "the user and password in a URL or a data source name",
  webhook: "the secret path of a webhook or a pre-authenticated URL",
  "vendor-token": "a token with a vendor's prefix, a JWT or a licence key",
  pem: "the body of a PEM block",
  "password-shape": "a password or a password's hash, by its look alone",
  random: "a random-looking value that nothing explains",
  blob: "encoded or binary data",
  digest: "a digest of a body that held a credential",
  "own-key": "a value under a key that the user listed",
  "identifier-key": "an account, organisation, user or bucket under a name that says so",
  path: "an account, organisation, user or bucket in a URL's path, an ARN or a home folder",
  "object-id": "a UUID, or another id of an object",
  email: "an email address",
  host: "an own host or domain, or the tenant's part of a vendor's host",
  address: "an IPv4 or IPv6 address",
  organisation: "the organisation's name, taken from its domains, accounts and buckets",
} as const;

export type DetectorId = keyof typeof DETECTORS;

export const DETECTOR_IDS = Object.keys(DETECTORS) as DetectorId[];
