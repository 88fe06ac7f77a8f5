const LEFT = 190;
const TOP = 34;
const BAR = 13;
const FULL_LENGTH = 400;

type Series = { name: string; colour: string };

/** A bar for each series in each row, for values from 0 to `max`. */
export function barChart(title: string, series: Series[], rows: { label: string; values: number[] }[], max = 100) {
  const rowHeight = series.length * BAR + 8;
  const [width, height] = [LEFT + FULL_LENGTH + 30, TOP + rows.length * rowHeight];
  const legend = series.map(
    ({ name, colour }, index) => `<text x="${LEFT + index * 110}" y="20" fill="${colour}">■ ${name}</text>`,
  );
  const bars = rows.flatMap(({ label, values }, row) => [
    `<text x="${LEFT - 8}" y="${TOP + row * rowHeight + 17}" text-anchor="end">${label}</text>`,
    ...values.map((value, index) => {
      const [y, length] = [TOP + row * rowHeight + index * BAR, Math.round((value / max) * FULL_LENGTH)];
      const bar = `<rect x="${LEFT}" y="${y}" width="${length}" height="12" fill="${series[index]?.colour}"/>`;
      return `${bar}<text x="${LEFT + length + 4}" y="${y + 10}">${value.toFixed(1)}</text>`;
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...legend,
    ...bars,
    "</svg>\n",
  ].join("\n");
}
