/** In pixels, by the column's id. */
export type Widths = Record<string, number>;

export interface Extent {
  id: string;
  size: number;
  minSize: number;
  /** It shares what room the others leave, in proportion to its size. */
  stretches: boolean;
}

/** Widths that fill the room. They overflow it only where the columns cannot get narrower. */
export function fitWidths(columns: readonly Extent[], room: number): Widths {
  const total = (stretching: boolean): number =>
    columns.reduce((sum, { size, stretches }) => sum + (stretches === stretching ? size : 0), 0);
  const scale = (room - total(false)) / total(true);
  const squeezed = columns.find(({ size, minSize, stretches }) => stretches && size * scale < minSize);
  if (squeezed) {
    const pinned = { ...squeezed, size: squeezed.minSize, stretches: false };
    return fitWidths(
      columns.map((column) => (column === squeezed ? pinned : column)),
      room,
    );
  }
  return Object.fromEntries(columns.map(({ id, size, stretches }) => [id, stretches ? size * scale : size]));
}

/** The columns after a resized one make up the difference, so that its edge follows the pointer. */
export function resizeWidths(columns: readonly Extent[], wanted: Widths, room: number): Widths {
  const at = columns.findIndex(({ id, size }) => wanted[id] !== size);
  return fitWidths(
    columns.map((column, index) => {
      if (index > at) return column;
      return { ...column, size: Math.max(wanted[column.id], column.minSize), stretches: false };
    }),
    room,
  );
}
