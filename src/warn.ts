export function warn(message: string): void {
  console.warn(`<water-ripple>: ${message}`);
}
