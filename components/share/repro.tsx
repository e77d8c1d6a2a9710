import type { ReactNode } from "react";
import type { ReproFacts } from "../../lib/repro/build/build";
import { describeRepro } from "../../lib/repro/describe";
import { Checkbox } from "../ui/controls/fields";
import { Callout, Heading } from "../ui/layout/panel";
import { LogText } from "../ui/text/log-text";
import { type Settled, useDraft } from "./draft";

export function ReproOptions({ draft: { planJson, planUse, isSlice } }: { draft: Settled }): ReactNode {
  if (planJson === undefined) {
    return (
      <p className="text-muted text-xs">
        To let the maintainer run the bug without your account, also drop the plan’s JSON, from{" "}
        <code>terraform show -json tfplan</code>.
      </p>
    );
  }
  return (
    <div className="flex flex-col gap-1">
      <Heading>Reproduction</Heading>
      <Checkbox
        checked={planUse === "reproduction"}
        onChange={(checked) => useDraft.setState({ planUse: checked ? "reproduction" : "nothing" })}
      >
        Add a reproduction
      </Checkbox>
      {planUse === "reproduction" ? (
        <p className="text-muted text-xs">
          The maintainer runs it without your account. It is made from the plan’s JSON, which stays here.{" "}
          {isSlice ? "It holds the slice’s resources." : "To choose its resources, share a slice."}
        </p>
      ) : (
        <Checkbox
          checked={planUse === "whole"}
          onChange={(checked) => useDraft.setState({ planUse: checked ? "whole" : "nothing" })}
        >
          Add the plan’s JSON itself, with the whole state and every variable, redacted
        </Checkbox>
      )}
    </div>
  );
}

export function ReproVerdict({ facts }: { facts: ReproFacts }): ReactNode {
  const [verdict, ...remarks] = describeRepro(facts);
  return (
    <Callout tone={facts.missing.length > 0 ? "warning" : "accent"}>
      {verdict}
      {remarks.length > 0 && (
        <ul className="mt-1 list-disc pl-4">
          {remarks.map((remark) => (
            <li key={remark}>
              <LogText text={remark} />
            </li>
          ))}
        </ul>
      )}
    </Callout>
  );
}
