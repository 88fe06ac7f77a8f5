// Both functions are wrong on purpose: the loop fixes them.

export function total(lines) {
  return lines.reduce((sum, line) => sum + line.cents, 0);
}

export function discounted(cents, percent) {
  return cents - percent;
}
