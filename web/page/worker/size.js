// A number of bytes, as a visitor reads it.

/** @param {number} bytes */
export function size(bytes) {
  const [unit, amount] = bytes >= 1e9 ? ["GB", bytes / 1e9] : ["MB", Math.max(bytes / 1e6, 0.1)];
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}
