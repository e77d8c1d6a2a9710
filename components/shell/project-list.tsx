import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../lib/text/format";
import { dropProject } from "../store/arrival";
import { useProject } from "../store/project";
import { Button } from "../ui/controls/button";
import { cx } from "../ui/cx";
import { ScrollArea } from "../ui/layout/panel";
import { Badge } from "../ui/text/badge";

/** The files that teach, apart from the inputs. */
export function ProjectList({ className }: { className?: string }): ReactNode {
  const project = useProject((state) => state.project);
  if (project.length === 0) return null;
  return (
    <div className={cx("rounded-lg border bg-surface", className)}>
      <div className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5">
        <b className="font-semibold">Learning from {counted(project.length, "file")}</b>
        <Badge icon={Lock}>Never exported</Badge>
        <Button size="sm" className="ml-auto" onClick={dropProject}>
          Forget them
        </Button>
      </div>
      <ScrollArea label="Files to learn from" className="max-h-32 px-3 py-1.5">
        <ul className="wrap-anywhere font-mono text-xs leading-5">
          {project.map(({ name }) => (
            <li key={name}>{name}</li>
          ))}
        </ul>
      </ScrollArea>
    </div>
  );
}
