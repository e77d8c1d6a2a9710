import type { Exchange, HttpMessage } from "../parse/http/exchange";

// A huge log has hundreds of thousands of exchanges. As objects they take 700 bytes each, and in a table 150.

export type MessageRow = Pick<HttpMessage, "place" | "time">;

/** The fields whose values many exchanges have in common. */
const SHARED = [
  "dialect",
  "method",
  "url",
  "host",
  "path",
  "query",
  "operation",
  "intent",
  "status",
  "pairing",
  "unit",
  "provider",
  "rpc",
  "resourceType",
  "pasted",
] as const;
type SharedField = (typeof SHARED)[number];

const COLUMN = Object.fromEntries(SHARED.map((field, column) => [field, column])) as Record<SharedField, number>;
const RUN = SHARED.length;
/** Kind and first exchange. */
const SERIES = RUN + 1;
/** Address, grounds and grade. */
const RESOURCE = SERIES + 2;
/** Input, first line and last line, for the request and then for the response. Line 0: there is none. */
const MESSAGES = RESOURCE + 3;
const WIDTH = MESSAGES + 6;

/** Exchanges without their headers and bodies. Plain data. */
export interface ExchangeTable {
  /** A cell holds a number itself, or the index of one of `values`. */
  cells: Int32Array;
  values: unknown[];
  /** Those of each request and its response, or NaN. */
  times: Float64Array;
}

/** Numbers the exchanges from 0. */
export function tableOf(exchanges: readonly Exchange[], runNumber: (run: number) => number): ExchangeTable {
  const numbers = new Map(exchanges.map(({ index }, number) => [index, number]));
  const cells = new Int32Array(exchanges.length * WIDTH);
  const times = new Float64Array(exchanges.length * 2);
  const values = new Map<unknown, number>();
  const cellOf = (value: unknown): number => values.get(value) ?? values.set(value, values.size).size - 1;
  for (const [number, exchange] of exchanges.entries()) {
    const { run, series, resource, request, response } = exchange;
    const row = SHARED.map((field) => cellOf(exchange[field]));
    row.push(runNumber(run), cellOf(series?.kind), (series && numbers.get(series.first)) ?? number);
    row.push(cellOf(resource?.address), cellOf(resource?.grounds), cellOf(resource?.grade));
    for (const { place } of response ? [request, response] : [request]) row.push(place.input, ...place.lines);
    cells.set(row, number * WIDTH);
    times.set([request.time ?? Number.NaN, response?.time ?? Number.NaN], number * 2);
  }
  return { cells, values: [...values.keys()], times };
}

/** How many exchanges and runs come before a table's. */
interface Before {
  exchanges: number;
  runs: number;
}

export function rowsOf(table: ExchangeTable, before: Before): ExchangeRow[] {
  const placed = { ...table, before };
  return Array.from({ length: table.cells.length / WIDTH }, (_, number) => new ExchangeRow(placed, number));
}

/** One exchange, read from its table. Neither `...` nor a message to another thread copies its fields. */
export class ExchangeRow implements Omit<Exchange, "request" | "response" | "rpcId"> {
  constructor(
    private readonly table: ExchangeTable & { before: Before },
    private readonly number: number,
  ) {}

  get index(): number {
    return this.table.before.exchanges + this.number;
  }

  get run(): number {
    return this.table.before.runs + this.cell(RUN);
  }

  get dialect(): string {
    return this.value(COLUMN.dialect);
  }

  get method(): string {
    return this.value(COLUMN.method);
  }

  get url(): string {
    return this.value(COLUMN.url);
  }

  get host(): string {
    return this.value(COLUMN.host);
  }

  get path(): string {
    return this.value(COLUMN.path);
  }

  get query(): string {
    return this.value(COLUMN.query);
  }

  get operation(): string | undefined {
    return this.value(COLUMN.operation);
  }

  get intent(): Exchange["intent"] {
    return this.value(COLUMN.intent);
  }

  get status(): number | null {
    return this.value(COLUMN.status);
  }

  get pairing(): Exchange["pairing"] {
    return this.value(COLUMN.pairing);
  }

  get unit(): string {
    return this.value(COLUMN.unit);
  }

  get provider(): string | undefined {
    return this.value(COLUMN.provider);
  }

  get rpc(): string | undefined {
    return this.value(COLUMN.rpc);
  }

  get resourceType(): string | undefined {
    return this.value(COLUMN.resourceType);
  }

  get pasted(): Exchange["pasted"] {
    return this.value(COLUMN.pasted);
  }

  get series(): Exchange["series"] {
    const kind = this.value<NonNullable<Exchange["series"]>["kind"] | undefined>(SERIES);
    return kind && { kind, first: this.table.before.exchanges + this.cell(SERIES + 1) };
  }

  get resource(): Exchange["resource"] {
    const address = this.value<string | undefined>(RESOURCE);
    if (address === undefined) return undefined;
    return { address, grounds: this.value(RESOURCE + 1), grade: this.value(RESOURCE + 2) };
  }

  get request(): MessageRow {
    return this.message(0);
  }

  get response(): MessageRow | undefined {
    return this.cell(MESSAGES + 4) === 0 ? undefined : this.message(1);
  }

  private message(side: 0 | 1): MessageRow {
    const column = MESSAGES + side * 3;
    const time = this.table.times[this.number * 2 + side];
    return {
      place: { input: this.cell(column), lines: [this.cell(column + 1), this.cell(column + 2)] },
      time: Number.isNaN(time) ? undefined : time,
    };
  }

  private cell(column: number): number {
    return this.table.cells[this.number * WIDTH + column];
  }

  private value<Value>(column: number): Value {
    return this.table.values[this.cell(column)] as Value;
  }
}
