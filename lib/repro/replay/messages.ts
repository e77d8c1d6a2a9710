/** A request that reached the proxy. */
export interface Asked {
  method: string;
  host: string;
  path: string;
  query: string;
  /** As `Name: value` lines. */
  headers: string;
  body: string;
}

export interface Answer {
  status: number;
  headers: [name: string, value: string][];
  body: string;
}
