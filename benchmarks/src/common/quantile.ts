/** The value that this share of the others is below. With none it is NaN, which no report can mistake for a figure. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

export const median = (values: readonly number[]) => quantile(values, 0.5);

export const rounded = (value: number, places: number) => Number(value.toFixed(places));
