import { create } from "zustand";
import type { ProjectFile } from "../../lib/source/project";

/** The files that teach. They were read when they were given, so it does no harm if Terraform then rewrites one. */
export const useProject = create<{ project: readonly ProjectFile[] }>(() => ({ project: [] }));

/** A file takes the place of an earlier one of its name. */
export function addToProject(files: readonly ProjectFile[]): void {
  const names = new Set(files.map(({ name }) => name));
  useProject.setState(({ project }) => ({ project: [...project.filter(({ name }) => !names.has(name)), ...files] }));
}

export function forgetProject(): void {
  useProject.setState({ project: [] });
}
