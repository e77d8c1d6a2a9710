import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { loadCase } from "../../corpus/cases";
import { dropFiles } from "./drop";

export type ViewName = "Review" | "Triage" | "Requests" | "Log" | "Timeline" | "Compare" | "Share";

export interface MadeFile {
  name: string;
  content: string | Uint8Array;
}

export interface Downloaded {
  name: string;
  content: Buffer;
}

/** The app, in the steps that a user takes. */
export class App {
  constructor(readonly page: Page) {}

  async visit(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.locator("[data-ready]").waitFor();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  get main(): Locator {
    return this.page.getByRole("main");
  }

  get alert(): Locator {
    return this.main.getByRole("alert");
  }

  get notice(): Locator {
    return this.page.getByRole("region", { name: "Notices" });
  }

  /** Answers the file chooser that the button opens, with paths or with files made by the test. */
  async choose(files: readonly string[] | readonly MadeFile[], button = "Choose files"): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(isMade(files) ? files.map(payloadOf) : files);
  }

  async open(files: readonly string[] | readonly MadeFile[]): Promise<void> {
    await this.choose(files);
    await this.opened();
  }

  async openCase(name: string): Promise<void> {
    await this.open(loadCase(name).paths);
  }

  drop(...paths: string[]): Promise<void> {
    return dropFiles(this.page, paths);
  }

  /** Waits until a log is open and analysed. */
  async opened(): Promise<void> {
    await expect(this.page.getByText("The analysis is ready")).toBeAttached();
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.page.locator("[data-loading], [aria-busy=true]")).toHaveCount(0);
  }

  async go(view: ViewName): Promise<void> {
    await this.page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view }).click();
    await this.expectView(view);
    await this.settled();
  }

  async expectView(view: ViewName): Promise<void> {
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(view);
  }

  /** Adds one of the user's own decisions, on the Review screen. */
  async addDecision(what: "Word or value" | "Key" | "Regular expression", text: string): Promise<void> {
    await this.page.getByRole("tab", { name: "Your decisions" }).click();
    await this.page.getByRole("combobox", { name: "What to remove" }).selectOption({ label: what });
    await this.page.getByRole("textbox", { name: "Text to remove" }).fill(text);
    await this.button("Add").click();
  }

  async removeWord(word: string): Promise<void> {
    await this.addDecision("Word or value", word);
    await expect(this.notice).toContainText("Added");
  }

  async download(button = "Download"): Promise<Downloaded> {
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    const download = await started;
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  /** The text of the whole redacted log, by way of the Share screen. */
  async downloadLog(): Promise<string> {
    await this.go("Share");
    return (await this.download()).content.toString();
  }

  /** Checks what is on screen with axe, in both themes. */
  async expectAccessible(): Promise<void> {
    await this.settled();
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode();
      // A theme changes colours only, so one pass of the other rules is enough.
      const { violations } = await (colorScheme === "dark"
        ? axe.withTags("cat.color").disableRules("color-contrast-enhanced")
        : axe
      ).analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 160)}\n${node.failureSummary}`),
      );
      expect(found, `axe in the ${colorScheme} theme`).toEqual([]);
    }
  }
}

function isMade(files: readonly string[] | readonly MadeFile[]): files is readonly MadeFile[] {
  return typeof files[0] !== "string";
}

function payloadOf({ name, content }: MadeFile): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}
