// Pages as site builders write them. In each, `.ripple` is wrapped, and pressed unless `press` says.
const getImageUrl = (width = 960, height = 600, origin = '') =>
  `${origin}/pictures/smooth.png?width=${width}&height=${height}`;
const LANDSCAPE = getImageUrl();
const PORTRAIT = getImageUrl(400, 600);
const createImageTag = (attributes = 'class="ripple"', src = LANDSCAPE) =>
  `<img src="${src}" alt="" ${attributes}>`;
const TEXT = 'The river runs clear over its stones, and the light moves on them. '.repeat(5);

const BOOTSTRAP =
  '<link rel="stylesheet" href="/node_modules/bootstrap/dist/css/bootstrap.min.css">';
const SWIPER =
  '<link rel="stylesheet" href="/node_modules/swiper/swiper-bundle.min.css"><script src="/node_modules/swiper/swiper-bundle.min.js"></script>';
/** The relevant rules of Tailwind's reset, in the same cascade layers. */
const RESET = `<style>@layer base, utilities; @layer base {
  *, ::before, ::after { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid }
  img, video, canvas { display: block; vertical-align: middle } img, video { max-width: 100%; height: auto } }</style>`;

const createPage = (styles, body) =>
  `<style>body { margin: 8px; font: 16px sans-serif } ${styles}</style><body>${body}`;
const createSwiperPage = (options) =>
  SWIPER +
  createPage(
    '.swiper { height: 280px } .swiper img { display: block; width: 100%; height: 100%; object-fit: cover } h2 { position: absolute; top: 90px; left: 30% }',
    `<div class="swiper"><div class="swiper-wrapper" id="slides">${[1, 2, 3].map((n) => `<div class="swiper-slide">${createImageTag('class="ripple"', getImageUrl(800 + 40 * n))}<h2>Slide ${n}</h2></div>`).join('')}</div></div>
    <script>new Swiper('.swiper', { initialSlide: 1, ...${JSON.stringify(options)} })</script>`,
  );
const ACTIVE_SLIDE = '.swiper-slide-active img';

export const imageLayouts = {
  'an image in a line of text': createPage(
    '',
    `Before ${createImageTag('class="ripple" width="240"')} after. ${TEXT}`,
  ),
  'a float that a media query undoes': createPage(
    'img { float: right; width: 40%; margin: 0 0 8px 16px } p { background: #fec } @media (max-width: 500px) { img { float: none; width: 100%; margin: 0 } }',
    `${createImageTag()}<p>${TEXT}</p><p>${TEXT}</p>`,
  ),
  'an image of 50vw': createPage('img { width: 50vw }', createImageTag() + TEXT),
  'an image of 100vw that breaks out of its column': createPage(
    'html { overflow-x: hidden } main { width: 60%; margin: auto } img { width: 100vw; height: 240px; object-fit: cover; margin-left: calc(50% - 50vw) }',
    `<main>${createImageTag()}</main>`,
  ),
  'an image of max-height: 50vh': createPage(
    'img { max-height: 50vh; max-width: 100% }',
    createImageTag() + TEXT,
  ),
  'a <picture> with a portrait source for phones': createPage(
    'img { max-width: 100%; height: auto }',
    `<picture><source media="(max-width: 500px)" srcset="${PORTRAIT}">${createImageTag()}</picture>`,
  ),
  'a portrait photo with landscape attributes': createPage(
    'main { max-width: 300px }',
    `<main>${createImageTag('class="ripple" width="1920" height="1200" style="max-width: 100%; height: auto"', PORTRAIT)}</main>`,
  ),
  'a 240px image beside text in a flex row': createPage(
    'div { display: flex; gap: 16px; align-items: start }',
    `<div>${createImageTag('class="ripple" width="240"')}<p>${TEXT}</p></div>`,
  ),
  'a linked image that fills a figure with a ratio': createPage(
    'a, img { display: block; width: 100%; height: 100%; object-fit: cover }',
    `<figure class="ripple" style="aspect-ratio: 3/4; height: 300px; margin: 0"><a href="#">${createImageTag('')}</a></figure>`,
  ),
  'an image that fades in by a class': createPage(
    '.card > img { opacity: 0; width: 300px } .card > img.loaded { opacity: 1 }',
    `<div class="card">${createImageTag(`class="ripple" onload="this.classList.add('loaded')"`)}</div>`,
  ),
  'an image with a border, padding, background and shadow': createPage(
    'img { width: 280px; padding: 12px; border: 3px solid #333; border-radius: 30px; background: #fed; box-shadow: 8px 8px #999 }',
    createImageTag(),
  ),
  "an image with an SVG filter and clip path, as WordPress's Duotone @webkit": createPage(
    'img { width: 340px; filter: url(#tone); clip-path: url(#cut) }',
    `<svg width="0" height="0" style="visibility: hidden; position: absolute"><filter id="tone" color-interpolation-filters="sRGB"><feColorMatrix type="hueRotate" values="150" /></filter></svg>
    <svg width="0" height="0"><clipPath id="cut"><rect x="20" y="10" width="300" height="190" /></clipPath></svg>${createImageTag()}`,
  ),
  'a transparent, filtered image on a mat @webkit': createPage(
    'img { padding: 12px; border: 3px solid #333; background: #fed; box-shadow: 8px 8px #999; filter: sepia(0.5) }',
    createImageTag('class="ripple"', '/pictures/glass.png'),
  ),
  'a half-transparent image that blends with the page @webkit': createPage(
    'div { background: #fc8 } img { width: 340px; opacity: 0.8; mix-blend-mode: multiply }',
    `<div>${createImageTag()}</div>`,
  ),
  'an image with a mask and a clip path': createPage(
    'img { width: 340px; mask-image: linear-gradient(black 60%, transparent); clip-path: inset(10px 30px) }',
    createImageTag(),
  ),
  'a zoomed image in a card that clips it': createPage(
    '.card { width: 80%; max-width: 400px; height: 220px; overflow: hidden; border-radius: 40px } img { width: 100%; height: 100%; object-fit: cover; transform: scale(1.2) }',
    `<div class="card">${createImageTag()}</div>${TEXT}`,
  ),
  'a rotated photo with a caption': createPage(
    'figure { width: 260px; margin: 40px; padding: 10px; background: #eee; rotate: -8deg } img { width: 100% }',
    `<figure>${createImageTag()}<figcaption style="height: 30px"></figcaption></figure>`,
  ),
  'a card tilted in perspective': createPage(
    'div { width: 280px; margin: 40px; padding: 30px 0 0 20px; transform: perspective(600px) rotateY(25deg) } img { width: 100% }',
    `<div>${createImageTag()}</div>`,
  ),
  'a heading stacked on an image by a grid': createPage(
    '.hero { display: grid } .hero > * { grid-area: 1/1 } img { width: 100%; height: 300px; object-fit: cover } h1 { place-self: center; background: #fff; margin: 0 }',
    `<div class="hero">${createImageTag()}<h1>Stacked</h1></div>`,
  ),
  'an image under an earlier header with no z-index': createPage(
    'header { position: absolute; top: 100px; left: 0; right: 0; height: 30px; background: #024 } img { width: 100%; height: 300px; object-fit: cover }',
    `<div><header></header></div><main><section>${createImageTag()}</section></main>`,
  ),
  'an image under a ::before tint and an earlier badge': createPage(
    'figure { position: relative; margin: 0; max-width: 420px } figure::before { content: ""; position: absolute; inset: 0; background: #0035 } b { position: absolute; top: 70px; left: 40%; padding: 9px; background: gold } img { display: block; width: 100% }',
    `<figure><b></b>${createImageTag()}</figure>`,
  ),
  'siblings that selectors count': createPage(
    'div > :last-child { margin-left: 40px } div > :first-child { border: 4px solid } img + p { color: red } img { width: 300px }',
    `<div>${createImageTag()}<p>Caption</p></div>`,
  ),
  'siblings that selectors count only on a phone': createPage(
    'img { width: 300px } @media (max-width: 500px) { div > :last-child { margin-left: 40px } }',
    `<div>${createImageTag()}<p>Caption</p></div>`,
  ),
  'an only child': createPage(
    'p > img:only-child { display: block; margin: auto; width: 300px }',
    `<article><p>${createImageTag()}</p><p>${TEXT}</p></article>`,
  ),
  'a strip that scrolls sideways': {
    press: 'img:nth-child(2)',
    html: createPage(
      'div { display: flex; gap: 10px; max-width: 500px; margin: 0 30px; overflow-x: auto } img { height: 220px }',
      `<div id="strip">${createImageTag().repeat(4)}</div><script>onload = () => (strip.scrollLeft = 300)</script>`,
    ),
  },
  'a gallery in columns': {
    press: 'img:nth-child(3)',
    html: createPage(
      'div { columns: 2 } img { display: block; width: 100%; height: 160px; object-fit: cover; margin-bottom: 8px }',
      `<div>${createImageTag().repeat(4)}</div>`,
    ),
  },
  'a table cell': createPage(
    'table { width: 100%; border-spacing: 6px } td { width: 50% } img { max-width: 100%; height: auto }',
    `<table><tr><td>${createImageTag()}<td>Beside it</table>`,
  ),
  'a right-to-left page @webkit': createPage(
    'html { direction: rtl } img { width: 90%; height: 300px; object-fit: cover }',
    createImageTag(),
  ),
  'a fixed image behind the page': createPage(
    'img { position: fixed; inset: 0; z-index: -1; width: 100%; height: 100%; object-fit: cover; pointer-events: none } h1 { margin: 120px 30%; background: #fff }',
    `${createImageTag()}<h1>Over</h1><div style="height: 900px"></div>`,
  ),
  'an image far down a page, in a sticky column': createPage(
    'main { display: flex; align-items: start; margin: 900px 0 } img { position: sticky; top: 10px; flex: none; width: 55% }',
    `<main>${createImageTag()}<p>${TEXT}</p></main>`,
  ),
  'an image in a modal dialog': createPage(
    'img { display: block; width: 260px }',
    `<dialog id="box">${createImageTag()}</dialog><script>box.showModal(); box.blur(); box.style.outline = 0</script>`,
  ),
  'Bootstrap: a card with an overlay':
    BOOTSTRAP +
    `<div class="card text-bg-dark m-2" style="max-width: 460px">${createImageTag('class="card-img ripple"')}<div class="card-img-overlay"><h5 class="card-title mt-5">Over</h5><a class="btn btn-primary" href="#">Go somewhere now</a></div></div>`,
  'Bootstrap: a row of cards':
    BOOTSTRAP +
    `<div class="container"><div class="row row-cols-1 row-cols-md-3 g-3">${`<div class="col"><div class="card">${createImageTag('class="card-img-top ripple"')}<div class="card-body"><a href="#" class="stretched-link">Read</a></div></div></div>`.repeat(3)}</div></div>`,
  'Bootstrap: a carousel with a caption':
    BOOTSTRAP +
    `<div class="carousel slide"><div class="carousel-inner"><div class="carousel-item active">${createImageTag('class="d-block w-100 ripple"', getImageUrl(960, 320))}<div class="carousel-caption"><h5>First</h5></div></div><div class="carousel-item">${createImageTag()}</div></div><button class="carousel-control-next"><span class="carousel-control-next-icon"></span></button></div>`,
  'Bootstrap: a ratio box and a thumbnail':
    BOOTSTRAP +
    `<div class="d-flex gap-3 p-2"><div class="ratio ratio-4x3 w-75" style="max-width: 400px">${createImageTag('class="object-fit-cover rounded-4 ripple"')}</div><div class="w-25">${createImageTag('class="img-thumbnail ripple"')}</div></div>`,
  'Swiper: slides @firefox @webkit': {
    press: ACTIVE_SLIDE,
    html: createSwiperPage({ slidesPerView: 1.5, centeredSlides: true, spaceBetween: 10 }),
  },
  'Swiper: fade': { press: ACTIVE_SLIDE, html: createSwiperPage({ effect: 'fade' }) },
  'Swiper: coverflow': {
    press: ACTIVE_SLIDE,
    html: createSwiperPage({ effect: 'coverflow', slidesPerView: 1.5, centeredSlides: true }),
  },
  'a Tailwind hero with an image behind':
    RESET +
    `<style>@layer utilities { section { position: relative; isolation: isolate; padding: 110px 24px } img { position: absolute; inset: 0; z-index: -10; width: 100%; height: 100%; object-fit: cover } h1 { color: #fff; text-align: center } }</style><section>${createImageTag()}<h1>Come to the river</h1></section>`,
  'a Tailwind stack with spacing and dividers':
    RESET +
    `<style>@layer utilities { div > :not(:last-child) { margin-bottom: 16px; border-bottom-width: 2px } img { width: 320px; border-radius: 12px } }</style><main><div><h2>Title</h2>${createImageTag()}</div></main>`,
  'an image that fills its box, as in Next.js':
    RESET +
    `<div style="position: relative; height: 280px">${createImageTag('class="ripple" style="position: absolute; inset: 0; width: 100%; height: 100%; object-fit: cover; color: transparent"')}<h1 style="position: relative; padding: 120px 30% 0">On top</h1></div>`,
};

const URL = `url(${LANDSCAPE})`;
const createHeroPage = (styles, content = '<h1>Come to the river</h1>', extraStyles = '') =>
  createPage(
    `.ripple { height: 300px; ${styles} } h1 { margin: 0; padding-top: 120px; text-align: center; color: #fff } ${extraStyles}`,
    `<section class="ripple">${content}</section>${TEXT}`,
  );
const createPseudoElementHero = (pseudo, styles = '') =>
  createHeroPage(
    'position: relative; isolation: isolate; background: #123',
    undefined,
    `.ripple${pseudo} { content: ""; position: absolute; inset: 10px 20px; z-index: -1; background: ${URL} center / cover; ${styles} }`,
  );

export const backgroundLayouts = {
  'a hero': createHeroPage(`background: ${URL} center / cover`),
  'a hero with bare text and rounded corners @webkit': createHeroPage(
    `background: ${URL} 20% 80% / cover; border-radius: 50px; font-size: 50px; line-height: 300px; text-align: center`,
    'Bare',
  ),
  'a darkening gradient over a photo': createHeroPage(
    `background: linear-gradient(rgb(0 0 0 / 0.1), rgb(0 20 60 / 0.6)), ${URL} center / cover`,
  ),
  'a photo darkened by an inset shadow': createHeroPage(
    `background: ${URL} center / cover; box-shadow: inset 0 0 0 120px rgb(0 0 40 / 0.4)`,
  ),
  'a photo blended with its color': createHeroPage(
    `background: #9cf ${URL} center / cover; background-blend-mode: multiply`,
  ),
  'a hero under an overlay and a menu': createHeroPage(
    `position: relative; background: ${URL} center / cover`,
    '<i></i><nav></nav><h1>Over</h1>',
    'i { position: absolute; inset: 0; background: #0034 } nav { position: fixed; z-index: 9; top: 100px; left: 45%; width: 40px; height: 300px; background: red } h1 { position: relative }',
  ),
  'a hero between an earlier header and a card that overlaps it @webkit': createPage(
    `header { position: absolute; top: 90px; left: 0; right: 0; height: 20px; background: #024 } .ripple { height: 260px; background: ${URL} center / cover } aside { margin: -90px 30% 0; height: 140px; background: #fe9 }`,
    '<header></header><section class="ripple"></section><aside></aside>',
  ),
  'a fixed background @webkit': createPage(
    `.ripple { height: 280px; margin: 500px 0; background: ${URL} center / cover fixed }`,
    '<section class="ripple"></section>',
  ),
  'a background that a media query changes': createHeroPage(
    `background: ${URL} center / cover`,
    undefined,
    `@media (max-width: 500px) { .ripple { background-image: url(${PORTRAIT}); background-position: top } }`,
  ),
  'a background from image-set()': createHeroPage(
    `background: image-set(url(${getImageUrl(500, 320)}) 1x, url(/pictures/grey.png) 2x) center no-repeat`,
  ),
  'a tiled background @webkit': createHeroPage(
    'background: url(/pictures/smooth.png?width=120&height=90) 13px 7px',
  ),
  'a transparent background': createHeroPage(
    'background: url(/pictures/glass.png) center no-repeat',
    undefined,
    'body { background: #c96 }',
  ),
  'a background on ::before': createPseudoElementHero('::before'),
  'a faded background on ::before': createPseudoElementHero(
    '::before',
    'opacity: 0.7; border-radius: 30px',
  ),
  'a background on ::after': createPseudoElementHero('::after'),
  'a background without CORS': createHeroPage(
    `background: linear-gradient(#0002, #0006), url(${getImageUrl(960, 600, `//127.0.0.1:${location.port}`)}) center / cover`,
  ),
  'a background that shows an image which only screen readers get': {
    press: 'figure',
    html: createPage(
      `figure { height: 280px; margin: 0; background: ${URL} center / cover } img { position: absolute; width: 1px; height: 1px; clip: rect(0, 0, 0, 0) }`,
      `<figure><a href="#">${createImageTag()}</a></figure>`,
    ),
  },
  'a background on the body': `<body class="ripple" style="background: ${URL}; min-height: 2000px"><h1 style="margin: 130px 30%; background: #fff">Page</h1>`,
  'a fixed background on the body': `<body class="ripple" style="background: ${URL} center / cover fixed; min-height: 2000px"><h1 style="margin: 130px 30%; background: #fff">Page</h1><script>onload = () => scrollTo(0, 30)</script>`,
  'a fixed ::before behind the page': `<style>body::before { content: ""; position: fixed; inset: 0; z-index: -1; background: linear-gradient(#0002, #0004), ${URL} center / cover }</style><body class="ripple" style="min-height: 2000px"><h1 style="margin: 130px 30%; background: #fff">Page</h1>`,
  'Bootstrap: a centered flex hero':
    BOOTSTRAP +
    `<header class="ripple d-flex flex-column justify-content-center align-items-center gap-3 text-white" style="height: 320px; background: ${URL} center / cover"><h1>River</h1><a class="btn btn-light" href="#">Book</a></header>`,
};
