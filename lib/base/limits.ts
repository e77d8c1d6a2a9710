const MiB = 2 ** 20;
const GiB = 2 ** 30;

/** Past a limit tfsift refuses the input, or analyses less and says so. It never redacts less. */
export const LIMITS = {
  /** One input, as given or as unpacked. Refused beyond. */
  inputBytes: 16 * GiB,
  /** Everything that one archive unpacks to. Refused beyond. */
  unpackedBytes: 16 * GiB,
  /** The files that only teach, which are held in memory. Refused beyond. */
  projectBytes: 256 * MiB,
  /** Files in one zip archive. Refused beyond. */
  archiveEntries: 2000,
  /** Archives inside archives. Refused beyond. */
  archiveDepth: 3,
  /** A line is held as one string, and V8's strings end near 537 million characters. Refused beyond. */
  lineBytes: 128 * MiB,
  /** A longer record is read as several, each of which still meets the whole policy. */
  recordChars: 64 * MiB,
  /** Headers and bodies that the analysis of one input keeps in memory. The rest is read again when asked for. */
  keptTrafficChars: 64 * MiB,
  /** The same for each side of a comparison, which goes through every body several times. */
  comparedTrafficChars: 192 * MiB,
  /** Objects inside objects, in a body or a plan. What is deeper is kept as text. */
  nesting: 200,
} as const;
