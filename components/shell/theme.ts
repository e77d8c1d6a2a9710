const STORAGE_KEY = "tfsift-theme";

/** Runs before the first paint, so that a chosen theme does not flash. */
export const RESTORE_THEME = `try{var t=localStorage.getItem("${STORAGE_KEY}");if(t)document.documentElement.dataset.theme=t}catch(e){}`;

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  dataset.theme = dataset.theme === other ? "system" : other;
  try {
    localStorage.setItem(STORAGE_KEY, dataset.theme);
  } catch {
    // Storage is switched off, so the choice lasts for this visit only.
  }
}
