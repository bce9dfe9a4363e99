import { expect, oneEvent } from '@open-wc/testing';
import { createFixture, itInEngines, waitUntil } from '../support/page.js';
import { otherPosts, posts } from './posts.js';

async function openFrame(url) {
  const frame = createFixture(`<iframe width="900" height="600" src="${url}"></iframe>`).firstChild;
  await oneEvent(frame, 'load');
  return frame.contentWindow;
}

const findRippleElements = async (name) => [
  ...(await openFrame(`/wp/?name=${name}`)).document.querySelectorAll('water-ripple'),
];
const fetchHtml = async (name) => (await fetch(`/wp/?name=${name}`)).text();

describe('the plugin', () => {
  it('adds nothing to a page without the class, and one script to a page with several', async () => {
    expect(await fetchHtml('no-water'))
      .to.include('no-ripple')
      .and.not.include('water-ripple');
    expect((await fetchHtml('settings')).match(/water-ripple\.min\.js/g)).to.have.length(1);
  });

  it("takes settings from a block's classes", async () => {
    const [first, second] = await findRippleElements('settings');
    expect(first).to.include({
      wind: 1,
      horizon: -150,
      refractiveIndex: 1.5,
      trigger: 'press hover',
    });
    expect([first.depth, second.depth]).to.eql([40, 60]);
  });

  it("does not wrap an image in a cover's content", async () => {
    const rippleElements = await findRippleElements('cover-with-logo');
    expect(rippleElements.map(({ target }) => target.matches('.wp-block-cover'))).to.eql([true]);
  });

  it('serves a classic post, and a Custom HTML block with a mask', async () => {
    expect(await findRippleElements('classic')).to.have.length(1);
    expect((await findRippleElements('mask'))[0].mask).to.include('tall.png');
  });

  itInEngines('chromium')(
    'leaves every block valid in the editor, as an added attribute would not',
    async function () {
      this.timeout(180_000);
      const logIn = new URLSearchParams({ log: 'admin', pwd: 'password' });
      await fetch('/wp/wp-login.php', { method: 'POST', body: logIn, redirect: 'manual' });
      const invalid = [];
      for (const name of Object.keys({ ...posts, ...otherPosts })) {
        const [, id] = /postid-(\d+)/.exec(await fetchHtml(name));
        const { wp, document } = await openFrame(`/wp/wp-admin/post.php?action=edit&post=${id}`);
        const editor = wp.data.select('core/block-editor');
        await waitUntil(() => editor.getBlocks().length);
        if (!editor.getClientIdsWithDescendants().every((id) => editor.isBlockValid(id)))
          invalid.push(name);
        expect(document.querySelector('water-ripple')).to.be.null;
      }
      expect(invalid).to.eql(['added-attribute']);
    },
  );
});
