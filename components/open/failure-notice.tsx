import type { ReactNode } from "react";
import type { Failure } from "../../workers/failure";
import { chooseLog } from "../shell/intake";
import { openLog, useLog } from "../store/log";
import { Button } from "../ui/controls/button";
import { Callout } from "../ui/layout/panel";

const TITLES: Partial<Record<Failure["code"], string>> = {
  cancelled: "Cancelled",
  worker: "tfsift stopped",
  unreadable: "The file can no longer be read",
  "bad-settings": "The settings cannot be used",
};

/** With these, the same files may work next time. */
const PASSING: Failure["code"][] = ["cancelled", "worker", "no-space", "bad-settings", "bug"];

export function FailureNotice({ failure: { code, message } }: { failure: Failure }): ReactNode {
  const given = useLog((log) => log.given);
  const retry = PASSING.includes(code) && given.length > 0 && <Button onClick={() => openLog(given)}>Try again</Button>;
  const choose = code === "unreadable" && <Button onClick={chooseLog}>Choose it again</Button>;
  return (
    <Callout
      role="alert"
      tone={code === "cancelled" ? "accent" : "danger"}
      title={TITLES[code] ?? "That could not be opened"}
      actions={retry || choose}
    >
      {message}
    </Callout>
  );
}
