// Blocks as the editor saves them. WIDE and TALL stand for the ids of the two uploads.
const getUrl = (id) => `/wp/wp-content/uploads/${id.toLowerCase()}.png`;
const createImageTag = (id, classes = '', attributes = '') =>
  `<img src="${getUrl(id)}" alt="" class="${classes} wp-image-${id}" ${attributes}/>`;
const createBlock = (name, settings, html) =>
  `<!-- wp:${name} ${JSON.stringify(settings).replace(/"(WIDE|TALL)"/g, '$1')} -->${html}<!-- /wp:${name} -->`;
const paragraph = createBlock(
  'paragraph',
  {},
  `<p>${'The river runs clear over its stones. '.repeat(6)}</p>`,
);
const heading = createBlock(
  'heading',
  { textAlign: 'center' },
  '<h2 class="has-text-align-center">Come to the river</h2>',
);

const createImageBlock = (id, className = '', inner = createImageTag(id)) =>
  createBlock(
    'image',
    { id, sizeSlug: 'full', className },
    `<figure class="wp-block-image size-full ${className}">${inner}<figcaption class="wp-element-caption">A caption</figcaption></figure>`,
  );
const createCoverBlock = (settings, classes, media, inner = heading) =>
  createBlock(
    'cover',
    {
      url: getUrl('WIDE'),
      id: 'WIDE',
      dimRatio: 30,
      align: 'full',
      className: 'ripple',
      ...settings,
    },
    `<div class="wp-block-cover alignfull ripple ${classes}"><span aria-hidden="true" class="wp-block-cover__background has-background-dim-30 has-background-dim"></span>${media}<div class="wp-block-cover__inner-container">${inner}</div></div>`,
  );
const coverImage = createImageTag(
  'WIDE',
  'wp-block-cover__image-background',
  'data-object-fit="cover"',
);
const createMediaTextBlock = (settings, classes, style) =>
  createBlock(
    'media-text',
    { mediaId: 'WIDE', mediaType: 'image', className: 'ripple', ...settings },
    `<div class="wp-block-media-text alignwide is-stacked-on-mobile ripple ${classes}"><figure class="wp-block-media-text__media" ${style}>${createImageTag('WIDE', 'size-full')}</figure><div class="wp-block-media-text__content">${paragraph}</div></div>`,
  );
const createGroupBlock = (className, inner) =>
  createBlock('group', { className }, `<div class="wp-block-group ${className}">${inner}</div>`);

/** Each post's content, what to press in it, and how many images ripple, if not one. */
export const posts = {
  image: {
    press: '.ripple img',
    content: createImageBlock('WIDE', 'ripple') + paragraph + createImageBlock('TALL'),
  },
  'linked-round-image': {
    press: '.ripple img',
    content:
      createImageBlock(
        'WIDE',
        'ripple is-style-rounded aligncenter',
        `<a href="#">${createImageTag('WIDE')}</a>`,
      ) + paragraph,
  },
  gallery: {
    press: '.ripple figure:nth-child(2) img',
    count: 3,
    content: createBlock(
      'gallery',
      { linkTo: 'none', className: 'ripple' },
      `<figure class="wp-block-gallery has-nested-images columns-default is-cropped ripple">${createImageBlock('WIDE') + createImageBlock('TALL') + createImageBlock('WIDE')}</figure>`,
    ),
  },
  group: {
    press: '.ripple img',
    count: 2,
    content: createGroupBlock(
      'ripple',
      heading + createImageBlock('WIDE') + paragraph + createImageBlock('TALL'),
    ),
  },
  cover: { press: '.ripple', content: createCoverBlock({}, '', coverImage) },
  'fixed-cover': {
    press: '.ripple',
    content: createCoverBlock(
      { hasParallax: true },
      'has-parallax',
      `<div role="img" class="wp-block-cover__image-background wp-image-WIDE has-parallax" style="background-position:50% 50%;background-image:url(${getUrl('WIDE')})"></div>`,
    ),
  },
  'media-and-text': { press: '.ripple figure', content: createMediaTextBlock({}, '', '') },
  'cropped-media-and-text': {
    press: '.ripple figure',
    content: createMediaTextBlock(
      { imageFill: true },
      'is-image-fill',
      `style="background-image:url(${getUrl('WIDE')});background-position:50% 50%"`,
    ),
  },
  'featured-image': {
    press: '.ripple img',
    content: '<!-- wp:post-featured-image {"className":"ripple"} /-->',
  },
};

/** Posts for plugin.test.js. */
export const otherPosts = {
  'no-water': {
    content:
      createImageBlock('WIDE', 'no-ripple ripple-like') +
      createBlock('paragraph', {}, '<p>A ripple here</p>'),
  },
  settings: {
    content: createGroupBlock(
      'ripple ripple-wind ripple-horizon--150 ripple-refractive-index-1.5 ripple-trigger-press-hover',
      createImageBlock('WIDE') + createImageBlock('TALL', 'ripple-depth-60'),
    ),
  },
  'cover-with-logo': { content: createCoverBlock({}, '', coverImage, createImageBlock('TALL')) },
  classic: { content: createImageTag('WIDE', 'alignnone ripple') },
  mask: {
    content: createBlock(
      'html',
      {},
      createImageTag('WIDE', 'ripple', `data-ripple-mask="${getUrl('TALL')}"`),
    ),
  },
  'added-attribute': {
    content: createImageBlock('WIDE', '', createImageTag('WIDE', '', 'data-ripple-depth="60"')),
  },
};
