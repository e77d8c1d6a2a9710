import type { ReactNode } from "react";
import { formatCount } from "../../lib/text/format";
import { Method, Status, Target } from "../requests/call-parts";
import { openExchange } from "../requests/request-state";
import { navigate } from "../store/route";
import { LinkButton } from "../ui/controls/button";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { Kbd } from "../ui/text/badge";
import { SeverityIcon } from "../ui/text/severity";

interface LineBarProps {
  input: number;
  line: number;
  onOpen(): void;
}

/** The way back from the chosen line to the request that it is part of, and to the findings that cite it. */
export function LineBar({ input, line, onOpen }: LineBarProps): ReactNode {
  const { message, findings = [] } = useQuery("lineOwners", [input, line]).data ?? {};
  const openMessage = (): void => message && openExchange(message.exchange);
  useShortcuts("Log lines", [{ keys: ["r"], description: "Open the line's request", run: openMessage }]);
  return (
    <section
      data-brief
      aria-label="The chosen line"
      className="flex h-8 shrink-0 items-center gap-4 overflow-hidden whitespace-nowrap border-t bg-sunken px-3 text-xs"
    >
      <span className="flex items-center gap-1.5">
        <LinkButton title="Show the whole line, wrapped" className="min-h-6 tabular-nums" onClick={onOpen}>
          Line {formatCount(line)}
        </LinkButton>
        <Kbd>Enter</Kbd>
      </span>
      {message && (
        <span className="flex min-w-0 items-center gap-1.5">
          <LinkButton title="Open in Requests" className="min-h-6 capitalize" onClick={openMessage}>
            {message.side} {formatCount(message.exchange + 1)}
          </LinkButton>
          <Kbd>r</Kbd>
          <Method call={message.call} />
          <Target call={message.call} />
          <Status call={message.call} />
        </span>
      )}
      {findings.map(({ index, severity, rule, title }) => (
        <span key={index} className="flex items-center gap-1.5 max-md:hidden">
          <SeverityIcon severity={severity} />
          <LinkButton
            title={title}
            className="min-h-6 font-mono"
            onClick={() => navigate("triage", { finding: index })}
          >
            {rule}
          </LinkButton>
        </span>
      ))}
    </section>
  );
}
