import type { ReactNode } from "react";
import { useLog } from "../store/log";
import { navigate } from "../store/route";
import { LinkButton } from "../ui/controls/button";

export function LineLink({ input, line }: { input: number; line: number }): ReactNode {
  const inputs = useLog((log) => log.opened?.inputs) ?? [];
  return (
    <LinkButton
      title={`Show line ${line} of ${inputs[input]?.name} in the log`}
      className="min-h-6 min-w-6 text-right font-mono text-xs"
      onClick={() => navigate("log", { input, line })}
    >
      {inputs.length > 1 && `${input + 1}:`}
      {line}
    </LinkButton>
  );
}
