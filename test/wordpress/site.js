// A real WordPress from Debian's packages, in a temporary directory and on the loopback address.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { paint } from '../support/patterns.js';
import { findFreePort, projectRoot } from '../support/serve.js';
import { otherPosts, posts } from './posts.js';

const createConfig = (socket) => `<?php
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:${socket}');
define('WP_HOME', "http://$_SERVER[HTTP_HOST]/wp");
define('WP_SITEURL', WP_HOME);
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
define('FS_METHOD', 'direct');
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';`;

/** Keeps the site offline, and switches the plugin off for pages requested with `ripple=0`. */
const TEST_SETTINGS = `<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'The tests make no requests.'));
add_filter('pre_option_show_avatars', '__return_zero');
if (($_GET['ripple'] ?? '') === '0') add_filter('option_active_plugins', '__return_empty_array');
// WebKit's scrollbars fade in and out.
add_action('wp_head', fn() => print '<style>* { scrollbar-width: none }</style>');
add_filter('script_loader_tag', fn($tag) => str_replace(' data-wrap=', ' data-ripple-renderer="canvas" data-wrap=', $tag), 20);`;

function startProcess(command, ...args) {
  const child = spawn(command, args, { stdio: 'ignore' });
  process.on('exit', () => child.kill('SIGKILL'));
}

async function startDatabase(directory) {
  const socket = join(directory, 'socket');
  const options = [
    '--no-defaults',
    `--datadir=${join(directory, 'data')}`,
    `--user=${userInfo().username}`,
  ];
  execFileSync('mariadb-install-db', [...options, '--auth-root-authentication-method=normal'], {
    stdio: 'pipe',
  });
  startProcess('/usr/sbin/mariadbd', ...options, '--skip-networking', `--socket=${socket}`);
  for (let attempt = 0; attempt < 300 && !existsSync(socket); attempt++) await sleep(100);
  execFileSync('mariadb', [
    '--no-defaults',
    `--socket=${socket}`,
    '-uroot',
    '-e',
    'create database wordpress',
  ]);
  return socket;
}

/** Returns middleware that serves the site under /wp. */
export async function startWordPress() {
  const { path: directory, remove } = mkdtempDisposableSync(join(tmpdir(), 'water-ripple-'));
  const site = join(directory, 'wp');
  const content = join(site, 'wp-content');
  const socket = await startDatabase(directory);
  // Debian's copy is full of links to other packages.
  execFileSync('cp', ['-rL', '/usr/share/wordpress', site]);
  writeFileSync(join(site, 'wp-config.php'), createConfig(socket));
  for (const name of ['uploads', 'mu-plugins']) mkdirSync(join(content, name), { recursive: true });
  writeFileSync(join(content, 'mu-plugins/test-settings.php'), TEST_SETTINGS);
  for (const [name, width, height] of [
    ['wide', 1200, 750],
    ['tall', 500, 700],
  ]) {
    const raw = { width, height, channels: 4 };
    await sharp(paint('smooth', width, height).data, { raw }).toFile(
      join(content, `uploads/${name}.png`),
    );
  }
  const input = JSON.stringify(
    Object.fromEntries(
      Object.entries({ ...posts, ...otherPosts }).map(([name, post]) => [name, post.content]),
    ),
  );
  const plugin = join(projectRoot, 'dist/water-ripple-wordpress.zip');
  execFileSync('php', [join(import.meta.dirname, 'install.php'), site, plugin], {
    input,
    stdio: 'pipe',
  });

  const port = await findFreePort();
  startProcess('php', '-S', `127.0.0.1:${port}`, '-t', directory);
  process.on('exit', () => remove());
  return async (context, next) => {
    if (!context.path.startsWith('/wp/')) return next();
    const response = await new Promise((resolve, reject) => {
      const options = {
        host: '127.0.0.1',
        port,
        path: context.url,
        method: context.method,
        headers: context.headers,
      };
      context.req.pipe(request(options, resolve).on('error', reject));
    });
    context.respond = false;
    response.pipe(context.res.writeHead(response.statusCode, response.headers));
  };
}
