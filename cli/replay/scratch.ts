// The folder in which Terraform runs, and the only environment that it gets.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Problem } from "../../lib/base/errors";
import { configText, type Project, stateText } from "../../lib/repro/project";
import { PrivateFolder } from "../private-folder";
import { attempt } from "../system";
import type { Authority } from "./certificates";
import type { Plugin } from "./plugins";

export type Variables = Record<string, string>;

/** A provider that was started by hand goes on using these, so a kept folder keeps them. */
interface ProxyIdentity {
  port: number;
  authority: Authority;
}

const IDENTITY_FILE = "tfsift-proxy.json";

export class Scratch {
  readonly path: string;
  /** Of an earlier replay in this folder. */
  readonly identity: ProxyIdentity | undefined;
  /** Apart from a kept folder, since the path of a provider's socket must be short. */
  private readonly temporary = new PrivateFolder();

  constructor(kept: string | undefined) {
    this.path = kept === undefined ? this.temporary.file("replay") : resolve(kept);
    const isOurs = existsSync(this.file(IDENTITY_FILE));
    attempt(`Cannot make the folder ${this.path}`, () => mkdirSync(this.path, { recursive: true, mode: 0o700 }));
    if (!isOurs && readdirSync(this.path).length > 0) {
      throw new Problem("bad-request", `${kept} is not empty. Name a new folder, or one that a replay has left.`);
    }
    this.identity = isOurs ? JSON.parse(readFileSync(this.file(IDENTITY_FILE), "utf8")) : undefined;
  }

  file(name: string): string {
    return join(this.path, name);
  }

  writeIdentity(identity: ProxyIdentity): void {
    this.write(IDENTITY_FILE, JSON.stringify(identity));
    this.write("ca.pem", identity.authority.certificate);
    mkdirSync(this.file("home"), { recursive: true });
  }

  writeProject(project: Project): void {
    // The overrides choose the version, and it may well be another than the reporter's.
    const providers = project.providers.map((provider) => ({ ...provider, version: undefined }));
    this.write("main.tf.json", configText({ ...project, providers }));
    this.write("terraform.tfstate", stateText(project));
    rmSync(this.file("tfplan"), { force: true });
  }

  /** With an override for each provider there is no `init`, and with no other method nothing can be installed. */
  writePlugins(plugins: readonly Plugin[]): void {
    const overrides = plugins.flatMap(({ provider: { name, source }, program }) => {
      if (program === undefined) return [];
      const folder = this.file(join("overrides", name));
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
      attempt(`Cannot link to ${program}`, () => symlinkSync(program, join(folder, `terraform-provider-${name}`)));
      return [`    "${source}" = ${JSON.stringify(folder)}\n`];
    });
    this.write("cli.tfrc", `provider_installation {\n  dev_overrides {\n${overrides.join("")}  }\n}\n`);
  }

  /** What points a provider at the proxy, and away from the machine's own credentials. */
  providerVariables(proxy: string): Variables {
    return {
      HOME: this.file("home"),
      HTTPS_PROXY: `http://${proxy}`,
      HTTP_PROXY: `http://${proxy}`,
      SSL_CERT_FILE: this.file("ca.pem"),
      AWS_CA_BUNDLE: this.file("ca.pem"),
      AWS_EC2_METADATA_DISABLED: "true",
      // Google's client of the metadata service takes no proxy.
      GCE_METADATA_HOST: proxy,
      ARM_USE_MSI: "false",
      ARM_USE_CLI: "false",
      CHECKPOINT_DISABLE: "1",
    };
  }

  variables(proxy: string): Variables {
    return { ...this.providerVariables(proxy), TF_CLI_CONFIG_FILE: this.file("cli.tfrc"), TMPDIR: this.temporary.path };
  }

  private write(name: string, text: string): void {
    attempt(`Cannot write in ${this.path}`, () => writeFileSync(this.file(name), text, { mode: 0o600 }));
  }
}
