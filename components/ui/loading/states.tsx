import { CircleAlert, Inbox, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type Failure, mayPass } from "../../../workers/failure";
import { Button } from "../controls/button";
import { cx } from "../cx";
import type { Query } from "./use-query";

const CENTRED = "m-auto flex max-w-lg flex-col items-center gap-1.5 p-6 text-center";

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={cx("size-4 shrink-0 motion-safe:animate-spin text-muted", className)} />;
}

export function Empty({
  title,
  icon: Icon = Inbox,
  children,
}: {
  title: string;
  icon?: LucideIcon;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={CENTRED}>
      <Icon aria-hidden className="mb-1 size-6 text-muted" strokeWidth={1.5} />
      <p className="font-semibold">{title}</p>
      {children && <div className="wrap-anywhere text-muted">{children}</div>}
    </div>
  );
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <div role="status" data-loading className={cx(CENTRED, "text-muted")}>
      <Spinner />
      {children}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Failure; onRetry?(): void }): ReactNode {
  return (
    <div role="alert" className={CENTRED}>
      <CircleAlert aria-hidden className="mb-1 size-6 text-danger" strokeWidth={1.5} />
      <p className="wrap-anywhere">{error.message}</p>
      {onRetry && mayPass(error) && <Button onClick={onRetry}>Try again</Button>}
    </div>
  );
}

interface LoadedProps<Data> {
  query: Query<Data>;
  loading?: ReactNode;
  children(data: Data): ReactNode;
}

/** Shows a query's error or its wait, and otherwise what `children` makes of its answer. */
export function Loaded<Data>({ query, loading, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <ErrorState error={query.error} onRetry={query.retry} />;
  return query.data === undefined ? <Loading>{loading}</Loading> : children(query.data);
}
