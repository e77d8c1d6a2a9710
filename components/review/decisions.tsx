import { FolderOpen, Lock, Plus, Save, Trash2 } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { type Decision, withoutDecision } from "../../lib/redact/settings";
import { counted } from "../../lib/text/format";
import { chooseSettings } from "../store/arrival";
import { addRemoval, decide } from "../store/decide";
import { showDialog } from "../store/dialogs";
import { hasUnsavedDecisions, useSettings, useWantedSettings } from "../store/settings";
import { Button, IconButton } from "../ui/controls/button";
import { Input, Select } from "../ui/controls/fields";
import { Heading } from "../ui/layout/panel";
import { Empty } from "../ui/loading/states";
import { Badge } from "../ui/text/badge";

const ADDABLE = [
  {
    value: "remove",
    label: "Word or value",
    example: "internal-code-name",
    hint: "Removed wherever it occurs, in any spelling and letter case. From seven characters on, inside longer words too.",
  },
  {
    value: "remove-key",
    label: "Key",
    example: "cost_center",
    hint: "Everything under a header, field, attribute or block of this name is removed, however deep.",
  },
  {
    value: "remove-pattern",
    label: "Regular expression",
    example: "TICKET-\\d+",
    hint: "Whatever it matches within a line is removed. RE2 syntax, as in Go. With a group named value, only that goes.",
  },
] as const;

const ACTION_LABELS: Record<Decision["action"], string> = {
  remove: "Remove value",
  "remove-key": "Remove key",
  "remove-pattern": "Remove matches",
  keep: "Keep value",
  "keep-credential": "Keep credential",
};

export function Decisions(): ReactNode {
  const { decisions } = useWantedSettings();
  return (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-6 p-4 md:py-6">
      <AddForm />
      <div className="flex flex-col rounded-lg border">
        {decisions.length > 1 && (
          <p className="border-b px-3 py-1.5 text-muted text-xs">The latest is first, and overrules those below it.</p>
        )}
        {decisions.length === 0 ? (
          <Empty title="No decisions yet">
            Add one above, select text in any view, or press r on a word under What is left.
          </Empty>
        ) : (
          <ul aria-label="Decisions" className="divide-y">
            {decisions.toReversed().map((decision) => (
              <DecisionRow key={`${decision.action} ${decision.text}`} decision={decision} />
            ))}
          </ul>
        )}
      </div>
      <SettingsFile />
    </div>
  );
}

function AddForm(): ReactNode {
  const [action, setAction] = useState<(typeof ADDABLE)[number]["value"]>("remove");
  const [text, setText] = useState("");
  const { example, hint } = ADDABLE.find(({ value }) => value === action) ?? ADDABLE[0];

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    const decision = { action, text: action === "remove-pattern" ? text : text.trim() };
    if (await addRemoval(decision)) setText((now) => (now === text ? "" : now));
  }

  return (
    <form onSubmit={submit}>
      <Heading className="mb-2">Remove something more</Heading>
      <div className="flex flex-wrap gap-2">
        <Select label="What to remove" value={action} options={ADDABLE} onChange={setAction} />
        <Input
          label="Text to remove"
          placeholder={example}
          value={text}
          onChange={setText}
          className="flex-1 basis-40 font-mono text-xs"
        />
        <Button type="submit" variant="primary" icon={Plus} disabled={text.trim() === ""}>
          Add
        </Button>
      </div>
      <p className="mt-1 text-muted text-xs">{hint}</p>
    </form>
  );
}

function DecisionRow({ decision }: { decision: Decision }): ReactNode {
  const { action, text } = decision;
  return (
    <li className="flex items-center gap-3 py-1 pr-1 pl-3">
      <span className="w-28 shrink-0">
        <Badge tone={action.startsWith("keep") ? "warning" : "masked"}>{ACTION_LABELS[action]}</Badge>
      </span>
      <span className="wrap-anywhere line-clamp-3 flex-1 whitespace-pre-line font-mono text-xs">{text}</span>
      <IconButton
        icon={Trash2}
        label="Take this decision back"
        onClick={() => decide((settings) => withoutDecision(settings, decision), "That decision was taken back.")}
      />
    </li>
  );
}

function SettingsFile(): ReactNode {
  const state = useSettings();
  const carried = state.settings.placeholders.length;
  return (
    <div>
      <div className="flex items-center gap-2">
        <Heading>Settings file</Heading>
        <Badge icon={Lock}>Private</Badge>
        {hasUnsavedDecisions(state) && <Badge tone="warning">Not saved</Badge>}
      </div>
      <p className="mt-1 text-muted">
        Save your profile and decisions for the next log, or for{" "}
        <code className="font-mono text-ink text-xs">tfsift redact --config</code>. The file is never part of an export.{" "}
        {carried > 0 && `The loaded file carries ${counted(carried, "placeholder")} of an earlier log.`}
      </p>
      <div className="mt-2 flex gap-2">
        <Button icon={Save} onClick={() => showDialog({ name: "save-settings" })}>
          Save settings
        </Button>
        <Button icon={FolderOpen} onClick={chooseSettings}>
          Load settings
        </Button>
      </div>
    </div>
  );
}
