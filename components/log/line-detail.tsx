import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../lib/text/format";
import type { Search } from "../../lib/views/pattern";
import { IconButton } from "../ui/button";
import { PagedText } from "../ui/paged-text";
import { Heading, Toolbar } from "../ui/panel";
import { showOnPhone } from "../ui/phone";
import { Loaded } from "../ui/states";
import { useQuery } from "../ui/use-query";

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
