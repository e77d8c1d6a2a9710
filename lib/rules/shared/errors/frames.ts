import type { Frame } from "../../../model/run/picture";

/** Go itself and the plugin libraries: the fault is in what they were called by, or what they called. */
const LIBRARY =
  /terraform-plugin-|hashicorp\/(?:go-|terraform\/(?:helper|plugin))|go-cty|^google\.golang\.org\/|^[a-z\d/]+(?:\.\(|\.[A-Za-z]\w*(?:\.|$)|$)(?![a-z.]*\/)/;

/** The frames of the provider's own code or, failing those, of what is no library. Innermost first. */
export function ownFrames(frames: readonly Frame[]): Frame[] {
  const own = frames.filter(({ name }) => name.includes("terraform-provider-") && !name.includes("/vendor/"));
  return own.length > 0 ? own : frames.filter(({ name }) => !LIBRARY.test(name));
}

export function showFrame({ name, file }: Frame): string {
  return [name, file].map((path) => path.slice(path.lastIndexOf("/") + 1)).join(" at ");
}
