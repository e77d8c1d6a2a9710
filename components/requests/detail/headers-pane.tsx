import type { ReactNode } from "react";
import type { Header, Pairing } from "../../../lib/parse/http/exchange";
import { formatDuration } from "../../../lib/text/format";
import type { ExchangeDetail } from "../../../lib/views/requests/exchange-detail";
import { navigate } from "../../store/route";
import { LinkButton } from "../../ui/controls/button";
import { LineLink } from "../../ui/text/line-link";
import { LogText } from "../../ui/text/log-text";
import { Prose } from "../../ui/text/prose";
import { SeverityIcon } from "../../ui/text/severity";
import { openExchange } from "../request-state";

const PAIRINGS: Record<Pairing, string> = {
  "same-record": "Certain: one record holds the request and its response.",
  id: "Certain: both carry the same id.",
  echo: "Likely: the response echoes something of this request.",
  order: "By order: no other open request fitted.",
  guess: "A guess: the response fits other open requests too.",
};

export function HeadersPane({ detail }: { detail: ExchangeDetail }): ReactNode {
  const { request, response, query, findings } = detail;
  return (
    <div className="flex flex-col gap-3 p-3 text-xs">
      {findings.map(({ index, severity, message }) => (
        <p key={index} data-brief className="wrap-anywhere flex gap-2 rounded-md border bg-sunken px-2 py-1.5 text-sm">
          <SeverityIcon severity={severity} className="mt-0.75" />
          <span>
            <Prose text={message} />{" "}
            <LinkButton onClick={() => navigate("triage", { finding: index })}>Open in Triage</LinkButton>
          </span>
        </p>
      ))}
      <General detail={detail} />
      {query.length > 0 && <Pairs title="Query" pairs={query} />}
      <Pairs title="Request headers" pairs={request.headers} link={<LineLink place={request.place} />} />
      {response && (
        <Pairs title="Response headers" pairs={response.headers} link={<LineLink place={response.place} />} />
      )}
    </div>
  );
}

function General({ detail }: { detail: ExchangeDetail }): ReactNode {
  const { url, operation, resource, grounds, provider, rpc, pairing, series, duration, request } = detail;
  return (
    <dl>
      <Pair name="URL">
        <LogText text={url} className="font-mono" />
      </Pair>
      {operation && (
        <Pair name="Operation">
          <LogText text={operation} className="font-mono" />
        </Pair>
      )}
      <Pair name="Resource">
        {resource ? <LogText text={resource} className="font-mono" /> : "The log does not tell."}
        {grounds && <LogText text={grounds} className="block text-muted first-letter:uppercase" />}
      </Pair>
      {provider && <Pair name="Provider">{rpc ? `${provider}, in ${rpc}` : provider}</Pair>}
      {request.time !== undefined && (
        <Pair name="Sent">
          {new Date(request.time).toISOString().replace("T", " ").replace("Z", " UTC")}
          {duration !== undefined && `, answered in ${formatDuration(duration)}`}
        </Pair>
      )}
      <Pair name="Pairing">{pairing ? PAIRINGS[pairing] : "The log holds no response to this request."}</Pair>
      {series && (
        <Pair name="Repeats">
          {series.kind === "poll" ? "Poll" : "Attempt"} {series.position} of {series.length}.{" "}
          {series.position > 1 && <LinkButton onClick={() => openExchange(series.first)}>Go to the first</LinkButton>}
        </Pair>
      )}
    </dl>
  );
}

function Pairs({ title, pairs, link }: { title: string; pairs: Header[]; link?: ReactNode }): ReactNode {
  const numbered = pairs.map((pair, position) => ({ ...pair, position }));
  return (
    <div className="border-t pt-1.5">
      <div className="flex min-h-6 items-center justify-between gap-2">
        <h4 className="font-semibold">{title}</h4>
        {link}
      </div>
      {pairs.length === 0 && <p className="text-muted">None are logged.</p>}
      <dl className="font-mono">
        {numbered.map(({ name, value, position }) => (
          <Pair key={position} name={<LogText text={name} />}>
            <LogText text={value} />
          </Pair>
        ))}
      </dl>
    </div>
  );
}

function Pair({ name, children }: { name: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="wrap-anywhere grid grid-cols-[minmax(0,min(30%,13rem))_minmax(0,1fr)] gap-3">
      <dt className="text-muted">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
