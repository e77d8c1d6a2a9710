/** Remembers the values that were last asked for, by a key of plain data. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  get(key: unknown, create: () => Value): Value {
    const id = JSON.stringify(key);
    const value = this.values.has(id) ? (this.values.get(id) as Value) : create();
    this.values.delete(id);
    this.values.set(id, value);
    if (this.values.size > this.capacity) this.values.delete(this.values.keys().next().value as string);
    return value;
  }
}
