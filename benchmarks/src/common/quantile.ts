/** Returns a quantile of the values, or NaN if there are none, so that missing data cannot look like a result. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

export const median = (values: readonly number[]) => quantile(values, 0.5);

export const rounded = (value: number, places: number) => Number(value.toFixed(places));
