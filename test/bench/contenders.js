// Each contender fills the page with the picture, and returns how to drop a ripple on it.
import { classicDefaults, renderClassicFrame } from '../support/classic-oracle.js';

const event = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));

function script(src) {
  return event(
    document.head.appendChild(Object.assign(document.createElement('script'), { src })),
    'load',
  );
}

async function image(src) {
  const loaded = Object.assign(new Image(), { src });
  await loaded.decode();
  return loaded;
}

function canvasOf(picture) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: innerWidth,
    height: innerHeight,
  });
  canvas.getContext('2d').drawImage(picture, 0, 0, innerWidth, innerHeight);
  return canvas;
}

async function waterRipple({ picture, attributes = {}, video, canvas, cards, unreadable }) {
  await import('/dist/browser/water-ripple.js');
  const drawn = canvas && (await image(picture));
  const [columns, rows] = cards ? [6, 5] : [1, 1];
  const elements = Array.from({ length: columns * rows }, () => {
    const element = document.createElement('water-ripple');
    element.style.cssText = `width: ${100 / columns}vw; height: ${100 / rows}vh`;
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (video)
      element.innerHTML = '<video src="/demo/pictures/koi.webm" autoplay muted loop></video>';
    else if (canvas) element.append(canvasOf(drawn));
    else element.image = unreadable ? `//localhost:${location.port}${picture}` : picture;
    return document.body.appendChild(element);
  });
  await Promise.all(elements.map((element) => event(element, 'load')));
  return {
    drop: (x, y) => elements.forEach((element) => element.drop(x / columns, y / rows)),
    change: (url) => elements.forEach((element) => (element.image = url)),
    hover: (clientX, clientY) =>
      elements[0].dispatchEvent(new PointerEvent('pointermove', { clientX, clientY })),
  };
}

/** The picture is the page's own, under a heading, and the element targets it. */
async function target({ picture, background }) {
  await script('/dist/water-ripple.min.js');
  const size = 'width: 100vw; height: 100vh';
  const heading = '<h1 style="position: absolute; top: 40vh; left: 30vw">Come to the river</h1>';
  document.body.innerHTML = background
    ? `<main style="${size}; background: linear-gradient(#0000, #0006), url(${picture}) center / cover ${background}">${heading}</main><div style="${size}"></div>`
    : `<main><img src="${picture}" style="${size}; object-fit: cover">${heading}</main>`;
  const element = window.WaterRipple.wrap(document.querySelector('main'));
  await event(element, 'load');
  return { drop: (x, y) => element.drop(x, y) };
}

async function jqueryRipples({ picture }) {
  await script('/node_modules/jquery/dist/jquery.min.js');
  await script('/node_modules/jquery.ripples/dist/jquery.ripples.js');
  await image(picture);
  const style = `width: 100vw; height: 100vh; background: url(${picture}) center / cover`;
  const element = window.jQuery('<div>').attr({ style }).appendTo('body').ripples();
  // The radius and strength are those that it gives a click.
  return { drop: (x, y) => element.ripples('drop', x, y, 30, 0.14) };
}

async function pixiShockwave({ picture }) {
  await script('/node_modules/pixi.js/dist/pixi.min.js');
  await script('/node_modules/pixi-filters/dist/pixi-filters.js');
  const { Application, Sprite, Texture, filters } = window.PIXI;
  const app = new Application();
  await app.init({ width: innerWidth, height: innerHeight, preference: 'webgl', autoStart: false });
  document.body.append(app.canvas);
  const sprite = app.stage.addChild(new Sprite(Texture.from(await image(picture))));
  sprite.setSize(innerWidth, innerHeight);
  const filter = new filters.ShockwaveFilter({ speed: 160 });
  sprite.filters = [filter];
  return {
    drop: (x, y) => Object.assign(filter, { center: { x, y }, time: 0 }),
    frame() {
      filter.time += 1 / 60;
      app.render();
    },
  };
}

async function paperWater({ picture }) {
  const paper = await import('/node_modules/@paper-design/shaders/dist/index.js');
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = 'width: 100vw; height: 100vh';
  const look = { highlights: 0.07, layering: 0.5, edges: 0.8, waves: 0.3, caustic: 0.1, size: 1 };
  const values = {
    ...paper.defaultObjectSizing,
    ...look,
    fit: paper.ShaderFitOptions.cover,
    image: await image(picture),
    colorBack: [0.56, 0.56, 0.56, 1],
    colorHighlight: [1, 1, 1, 1],
  };
  const uniforms = Object.entries(values).map(([name, value]) => [`u_${name}`, value]);
  // The last three are its speed, its first frame, and one sample a pixel in place of four.
  new paper.ShaderMount(box, paper.waterFragmentShader, Object.fromEntries(uniforms), {}, 1, 0, 1);
  return {};
}

async function perPixel({ picture }) {
  const context = document.body.appendChild(canvasOf(await image(picture))).getContext('2d');
  const source = context.getImageData(0, 0, innerWidth, innerHeight);
  const target = context.createImageData(source);
  let ripple = { x: 0, y: 0, startMs: Infinity };
  return {
    drop: (x, y) => (ripple = { x, y, startMs: performance.now() }),
    frame() {
      const age = (performance.now() - ripple.startMs) / 1000;
      renderClassicFrame(source, target, ripple.x, ripple.y, age, {
        ...classicDefaults,
        speed: 160,
        duration: 2.5,
      });
      context.putImageData(target, 0, 0);
    },
  };
}

export const contenders = {
  waterRipple,
  target,
  jqueryRipples,
  pixiShockwave,
  paperWater,
  perPixel,
};
