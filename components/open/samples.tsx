import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { SAMPLES } from "../../workers/samples";
import { openLog } from "../store/log";
import { Heading } from "../ui/layout/panel";

export function Samples(): ReactNode {
  return (
    <section aria-labelledby="samples">
      <Heading id="samples" className="mb-2">
        Or try a sample <span className="font-normal text-muted">(every secret in it is made up)</span>
      </Heading>
      <ul className="grid gap-2 sm:grid-cols-2">
        {SAMPLES.map(({ id, title, about }) => (
          <li key={id} className="flex">
            <button
              type="button"
              onClick={() => openLog([{ name: "the sample", sample: id }])}
              className="group flex flex-1 items-center gap-3 rounded-lg border bg-surface px-3 py-2.5 text-left hover:border-accent"
            >
              <span className="flex-1">
                <span className="block font-semibold">{title}</span>
                <span className="block text-muted">{about}</span>
              </span>
              <ArrowRight aria-hidden className="size-4 shrink-0 text-muted group-hover:text-accent" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
