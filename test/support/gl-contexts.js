/** Every GL context that the page has made since this was imported. */
export const glContexts = new Set();

const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (type, options) {
  const context = getContext.call(this, type, options);
  if (type !== '2d' && context) glContexts.add(context);
  return context;
};
