import { groupBy } from "../../base/group";
import { isHazardousSetting } from "../hazards";
import { nameOfSource, type Provider } from "../project";
import { at, entriesOf, type Fields } from "../value";
import { settingsOf } from "./arguments";
import type { Instance, SavedPlan } from "./saved-plan";

export interface Providers {
  providers: Provider[];
  /** By the plan's key of a provider's configuration. */
  references: Map<string, { provider: string; alias: string | undefined }>;
  /** Such as `aws.profile`. */
  omitted: string[];
}

const EXACT_VERSION = /^(?:= ?)?(\d+\.\d+\.\d+[\w.+-]*)$/;

/** The blocks that these instances use. `versions` are the log's, by provider. */
export function providersOf(
  plan: SavedPlan,
  instances: readonly Instance[],
  versions: ReadonlyMap<string, string | null>,
): Providers {
  const result: Providers = { providers: [], references: new Map(), omitted: [] };
  const used = [...plan.providers].filter(([key]) => instances.some(({ providerKey }) => providerKey === key));
  for (const [name, configs] of groupBy(used, ([, { source }]) => nameOfSource(source))) {
    const blocks = configs.map(([key, { expressions, evaluate }], index) => {
      const alias = index === 0 ? undefined : `other${index}`;
      const { settings, unresolved } = settingsOf(expressions, evaluate);
      const hazardous = entriesOf(settings).flatMap(([setting, value]) =>
        isHazardousSetting(setting, value) ? [setting] : [],
      );
      for (const setting of hazardous) delete settings[setting];
      if (unresolved.includes("default_tags")) {
        settings.default_tags = [{ tags: defaultTagsOf(instances.filter(({ providerKey }) => providerKey === key)) }];
      }
      result.omitted.push(
        ...[...hazardous, ...unresolved.filter((it) => it !== "default_tags")].map((it) => `${name}.${it}`),
      );
      result.references.set(key, { provider: name, alias });
      return { alias, settings };
    });
    const { source, constraint } = configs[0][1];
    result.providers.push({ name, source, version: versions.get(name) ?? EXACT_VERSION.exec(constraint)?.[1], blocks });
  }
  return result;
}

/** They mostly come from a local value, which the plan lacks. But it has their effect: `tags_all` beyond `tags`. */
function defaultTagsOf(instances: readonly Instance[]): Fields {
  const tags = instances.flatMap(({ change, refreshed }) => {
    const values = change?.after ?? refreshed;
    return entriesOf(at(values, "tags_all")).filter(([key]) => at(values, "tags", key) === undefined);
  });
  return Object.fromEntries(tags);
}
