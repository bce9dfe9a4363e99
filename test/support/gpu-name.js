const RENDERER_PARAMETERS = [0x1f01, 0x9246];

/** Makes every WebGL2 context report `name` as its renderer. Returns the cleanup function. */
export function stubGpuName(name) {
  const { prototype } = WebGL2RenderingContext;
  const { getParameter } = prototype;
  prototype.getParameter = function (key) {
    return RENDERER_PARAMETERS.includes(key) ? name : getParameter.call(this, key);
  };
  return () => (prototype.getParameter = getParameter);
}
