import type { ReactNode } from "react";
import { FORMATS, type Format } from "../../lib/share/request";
import type { SliceChoices } from "../../lib/share/slice/choices";
import { useLog } from "../store/log";
import { Segmented, Select } from "../ui/controls/fields";
import { Heading } from "../ui/layout/panel";
import { Loaded } from "../ui/loading/states";
import type { Query } from "../ui/loading/use-query";
import { type Settled, takesInput, takesNote, useDraft } from "./draft";
import { NoteField } from "./note";
import { ReproOptions } from "./repro";
import { SliceChooser } from "./slice-chooser";

const FORMAT_LOOKS: Record<Format, { title: string; ending: string; use: string }> = {
  log: { title: "Redacted log", ending: ".log", use: "Plain text, line for line." },
  gzip: { title: "Compressed log", ending: ".log.gz", use: "The same, small enough to attach." },
  markdown: { title: "Issue text", ending: ".md", use: "Findings, plan diff and key requests, to paste." },
  bundle: { title: "Bundle", ending: ".zip", use: "All inputs and a summary. Opens in tfsift." },
  har: { title: "HTTP archive", ending: ".har", use: "The requests, for a browser’s network panel." },
  "har-zip": { title: "Zipped HAR", ending: ".har.zip", use: "The same, in a form that GitHub takes." },
  cassette: { title: "Cassette", ending: ".yaml", use: "The requests, for a provider’s go-vcr tests." },
};

const EXTENTS = [
  { value: "whole", label: "The whole log" },
  { value: "slice", label: "A slice" },
] as const;

export function Options({ draft, choices }: { draft: Settled; choices: Query<SliceChoices> }): ReactNode {
  const { format, isSlice } = draft;
  return (
    <div className="flex flex-col gap-5 p-4">
      <div className="flex flex-col gap-2">
        <Heading>What goes in</Heading>
        <Segmented
          label="Extent"
          value={isSlice ? "slice" : "whole"}
          options={EXTENTS}
          onChange={(extent) => useDraft.setState({ isSlice: extent === "slice" })}
        />
        {isSlice && (
          <Loaded query={choices} loading="Analysing…">
            {(data) => <SliceChooser choices={data} />}
          </Loaded>
        )}
      </div>
      <fieldset className="min-w-0">
        <legend className="mb-2 font-semibold">Format</legend>
        <div className="divide-y overflow-hidden rounded-lg border">
          {FORMATS.map((value) => (
            <FormatOption key={value} format={value} checked={value === format} />
          ))}
        </div>
      </fieldset>
      {takesInput({ format, isSlice }) && <InputChooser />}
      {format === "bundle" && <ReproOptions draft={draft} />}
      {takesNote(format) && <NoteField />}
    </div>
  );
}

function FormatOption({ format, checked }: { format: Format; checked: boolean }): ReactNode {
  const { title, ending, use } = FORMAT_LOOKS[format];
  return (
    <label className="flex cursor-pointer items-start gap-2.5 px-3 py-2 hover:bg-hover has-checked:bg-selected">
      <input
        type="radio"
        name="format"
        checked={checked}
        onChange={() => useDraft.setState({ format })}
        className="mt-0.75 size-3.5 shrink-0 accent-accent focus-visible:outline-offset-2"
      />
      <span className="min-w-0 flex-1">
        <span className="flex justify-between gap-2 font-medium">
          {title} <span className="font-mono font-normal text-muted text-xs">{ending}</span>
        </span>
        <span className="block text-muted text-xs">{use}</span>
      </span>
    </label>
  );
}

function InputChooser(): ReactNode {
  const inputs = useLog((log) => log.opened?.inputs) ?? [];
  const input = useDraft((draft) => draft.input);
  if (inputs.length < 2) return null;
  const options = [
    { value: "all", label: "All inputs, one after another" },
    ...inputs.map(({ name }, index) => ({ value: `${index}`, label: name })),
  ];
  return (
    <div className="flex flex-col gap-1">
      <Heading>Inputs</Heading>
      <Select
        label="Inputs"
        value={`${input ?? "all"}`}
        options={options}
        onChange={(value) => useDraft.setState({ input: value === "all" ? undefined : Number(value) })}
      />
    </div>
  );
}
