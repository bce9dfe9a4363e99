/** Calls `measure` with a hidden element that has `cssText` and is removed before the next paint. */
export function measureInProbe<T>(cssText: string, measure: (box: HTMLElement) => T): T {
  const box = document.documentElement.appendChild(document.createElement('div'));
  box.style.cssText = `all:initial;position:fixed;visibility:hidden;${cssText}`;
  const result = measure(box);
  box.remove();
  return result;
}
