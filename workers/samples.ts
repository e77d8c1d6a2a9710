export interface Sample {
  /** The corpus case that the build packs. */
  id: string;
  files: readonly string[];
  title: string;
  about: string;
}

export interface PackedFile {
  name: string;
  base64: string;
}

export const SAMPLES: readonly Sample[] = [
  {
    id: "made-cloudflare-tunnel-route",
    files: ["run.log"],
    title: "A route that wants replacing",
    about: "The API ignores a filter, so the provider reads a deleted object.",
  },
  {
    id: "rec-google-firewall",
    files: ["run.log", "main.tf"],
    title: "A firewall left wide open",
    about: "An update resends a range that is not in the configuration.",
  },
  {
    id: "made-bigip-profiles",
    files: ["run.log.gz"],
    title: "Seventy changes that are not",
    about: "Only quoting and order differ, and the diff returns after each apply.",
  },
  {
    id: "rec-aws-apply",
    files: ["run.log.gz"],
    title: "An apply full of secrets",
    about: "Keys, passwords and account ids in headers, forms and XML.",
  },
];
