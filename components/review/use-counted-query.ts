import { useEffect, useRef } from "react";
import { useQuery } from "../ui/loading/use-query";

/** A query that is asked again once the worker has counted the values, which may bring more of them to light. */
export const useCountedQuery: typeof useQuery = (name, args) => {
  const query = useQuery(name, args);
  const { loading: isCounting } = useQuery("reviewCount", []);
  const wasCounting = useRef(isCounting);
  useEffect(() => {
    if (wasCounting.current && !isCounting) query.retry();
    wasCounting.current = isCounting;
  }, [isCounting, query.retry]);
  return query;
};
