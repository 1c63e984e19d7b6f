export function sumOf<T>(items: readonly T[], value: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += value(item);
  return sum;
}

export function countOf<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  let count = 0;
  for (let index = 0; index < items.length; index++) if (test(items[index]!, index)) count++;
  return count;
}

/** As `flat()`, for hot paths. */
export function flatten<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** A view of the same memory. A buffer's `copy` moves shared memory ten times as fast as an array's `set`. */
export const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

export const shareOf = <T>(items: readonly T[], test: (item: T, index: number) => unknown): number =>
  items.length ? countOf(items, test) / items.length : 0;

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const median = (values: readonly number[]): number => new Float64Array(values).sort()[values.length >> 1] ?? 0;

/** Sorted natively, which is several times faster than by a comparing function. */
export function sortedOf<T>(items: readonly T[], value: (item: T) => number): Float64Array {
  const values = new Float64Array(items.length);
  for (let index = 0; index < items.length; index++) values[index] = value(items[index]!);
  return values.sort();
}

/** The key whose items weigh most. */
export function commonest<T, K>(items: readonly T[], key: (item: T) => K, weight: (item: T) => number): K | undefined {
  const totals = new Map<K, number>();
  let best: K | undefined;
  let most = -1;
  for (const item of items) {
    const name = key(item);
    const total = (totals.get(name) ?? 0) + weight(item);
    totals.set(name, total);
    if (total > most) {
      best = name;
      most = total;
    }
  }
  return best;
}

/** Cuts a list before each item for which `startsGroup` holds. */
export function splitBefore<T>(items: readonly T[], startsGroup: (item: T, previous: T, group: T[]) => boolean): T[][] {
  const groups: T[][] = [];
  let group: T[] | undefined;
  for (const item of items) {
    if (group && !startsGroup(item, group[group.length - 1]!, group)) group.push(item);
    else {
      group = [item];
      groups.push(group);
    }
  }
  return groups;
}

/** Sorts items by `value` and groups those that lie within `tolerance` of a neighbour. */
export const cluster = <T>(items: readonly T[], value: (item: T) => number, tolerance: number): T[][] =>
  splitBefore(
    items.toSorted((a, b) => value(a) - value(b)),
    (item, previous) => value(item) - value(previous) > tolerance,
  );

/** Sorts intervals and groups those that overlap or lie within `gap` of each other. */
export function clusterIntervals<T>(
  items: readonly T[],
  start: (item: T) => number,
  end: (item: T) => number,
  gap = 0,
): T[][] {
  let reach = -Infinity;
  const groups: T[][] = [];
  const intervals = items.map((item) => ({ item, from: start(item) }));
  for (const { item, from } of intervals.sort((a, b) => a.from - b.from)) {
    if (groups.length === 0 || from > reach + gap) groups.push([item]);
    else groups[groups.length - 1]!.push(item);
    reach = Math.max(reach, end(item));
  }
  return groups;
}

/** The first index at which `isPast` holds, in a list where it holds from some point on. */
export function firstIndex<T>(items: ArrayLike<T>, isPast: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Disjoint sets over the numbers below `size`. */
export class Groups {
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.parents = new Int32Array(size);
    for (let index = 0; index < size; index++) this.parents[index] = index;
  }

  rootOf(index: number): number {
    const { parents } = this;
    let at = index;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]!]!;
      at = parents[at]!;
    }
    return at;
  }

  join(a: number, b: number): void {
    const first = this.rootOf(a);
    const second = this.rootOf(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  split<T>(items: readonly T[]): T[][] {
    return [...Map.groupBy(items, (_, index) => this.rootOf(index)).values()];
  }
}
