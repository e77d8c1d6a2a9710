import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../lib/text/format";
import type { Search } from "../../lib/views/text/pattern";
import { IconButton } from "../ui/controls/button";
import { Heading, Toolbar } from "../ui/layout/panel";
import { showOnPhone } from "../ui/layout/phone";
import { Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { PagedText } from "../ui/text/paged-text";

interface LineDetailProps {
  input: number;
  line: number;
  search: Search | null;
  onClose(): void;
}

/** One line in full, however long. It opens at the first match. */
export function LineDetail({ input, line, search, onClose }: LineDetailProps): ReactNode {
  const [page, setPage] = useState<number | null>(null);
  const query = useQuery("logLine", [input, line, page, search]);
  return (
    <>
      <Toolbar ref={showOnPhone}>
        <Heading level={3}>Line {formatCount(line)}</Heading>
        <IconButton icon={X} label="Close the line" size="sm" onClick={onClose} className="ml-auto" />
      </Toolbar>
      <Loaded query={query}>{(shown) => <PagedText label="The whole line" shown={shown} onPage={setPage} />}</Loaded>
    </>
  );
}
