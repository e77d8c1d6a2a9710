// The configuration in the project's own files, which the rules read although it is no input.
import type { ConfiguredAttribute, ConfiguredResource } from "../../parse/hcl/config";
import { ConfigReader } from "../../parse/hcl/reader";
import { readRecords } from "../../parse/log/records";
import { configAddress } from "../../parse/plan/address";
import { isConfiguration, type ProjectFile } from "../../source/project";
import type { Place } from "../../source/source";
import { textSource } from "../../source/text";
import type { Picture } from "./picture";

export function readProjectConfig(files: readonly ProjectFile[]): ConfiguredResource[] {
  return files.filter(isConfiguration).flatMap(({ text }) => {
    const reader = new ConfigReader(0);
    for (const record of readRecords(textSource(text))) reader.add(record);
    return reader.finish();
  });
}

/** With the placeholders of the log, so that its addresses and references match. */
export function rewrittenConfig(
  config: readonly ConfiguredResource[],
  rewrite: (text: string) => string,
): ConfiguredResource[] {
  const rewritten = (it: ConfiguredAttribute): ConfiguredAttribute => {
    return { ...it, name: rewrite(it.name), expression: rewrite(it.expression), children: it.children.map(rewritten) };
  };
  return config.map((it) => ({ ...it, address: rewrite(it.address), attributes: it.attributes.map(rewritten) }));
}

/**
 * Adds the blocks that the inputs mention but do not hold. No line of theirs can be shown, so as evidence each points
 * at the line where the inputs name its resource.
 */
export function addProjectConfig(picture: Picture, config: readonly ConfiguredResource[]): void {
  if (config.length === 0) return;
  const mentions = new Map<string, Place>();
  for (const { address, place } of [...picture.plans.flatMap((plan) => plan.changes), ...picture.steps].reverse()) {
    if (address) mentions.set(configAddress(address), { input: place.input, lines: [place.lines[0], place.lines[0]] });
  }
  for (const { address } of picture.config) mentions.delete(address);
  for (const resource of config) {
    const place = mentions.get(resource.address);
    if (!place) continue;
    const moved = (it: ConfiguredAttribute): ConfiguredAttribute => ({
      ...it,
      place,
      children: it.children.map(moved),
    });
    picture.config.push({ ...resource, place, attributes: resource.attributes.map(moved), isPrivate: true });
  }
}
