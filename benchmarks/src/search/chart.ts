const LEFT = 190;
const TOP = 34;
const ROW = 34;
const PIXELS_PER_POINT = 4;

type Series = { name: string; colour: string };

/** A bar for each series in each row, for values from 0 to 100. */
export function barChart(series: Series[], rows: { label: string; values: number[] }[]): string {
  const [width, height] = [LEFT + 100 * PIXELS_PER_POINT + 30, TOP + rows.length * ROW];
  const legend = series.map(
    ({ name, colour }, index) => `<text x="${LEFT + index * 110}" y="20" fill="${colour}">■ ${name}</text>`,
  );
  const bars = rows.flatMap(({ label, values }, row) => [
    `<text x="${LEFT - 8}" y="${TOP + row * ROW + 17}" text-anchor="end">${label}</text>`,
    ...values.map((value, index) => {
      const [y, length] = [TOP + row * ROW + index * 13, Math.round(value * PIXELS_PER_POINT)];
      const bar = `<rect x="${LEFT}" y="${y}" width="${length}" height="12" fill="${series[index]?.colour}"/>`;
      return `${bar}<text x="${LEFT + length + 4}" y="${y + 10}">${value.toFixed(1)}</text>`;
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12">`,
    "<title>Right tools among the first five hits, in percent</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...legend,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
