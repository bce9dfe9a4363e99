<?php
// Installs WordPress in the folder given, then the plugin's zip, and a post for each block.
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = 'localhost';
function wp_new_blog_notification() {}
require "$argv[1]/wp-load.php";
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Ripples', 'admin', 'admin@example.test', false, '', 'password');
switch_theme('twentytwentythree');
update_option('permalink_structure', '');

// What Plugins → Add New → Upload Plugin runs.
require ABSPATH . 'wp-admin/includes/class-wp-upgrader.php';
$upgrader = new Plugin_Upgrader(new Automatic_Upgrader_Skin());
if ($upgrader->install($argv[2]) !== true) throw new Exception(join(' ', $upgrader->skin->get_upgrade_messages()));
if ($error = activate_plugin($upgrader->plugin_info())) throw new Exception($error->get_error_message());

function upload($name) {
    $file = WP_CONTENT_DIR . "/uploads/$name";
    $id = wp_insert_attachment(['post_mime_type' => 'image/png', 'post_title' => $name], $file);
    wp_update_attachment_metadata($id, wp_generate_attachment_metadata($id, $file));
    return $id;
}

$ids = ['WIDE' => upload('wide.png'), 'TALL' => upload('tall.png')];
foreach (json_decode(stream_get_contents(STDIN), true) as $name => $content) {
    $post = wp_insert_post([
        'post_name' => $name,
        'post_title' => $name,
        'post_status' => 'publish',
        'comment_status' => 'closed',
        // Nobody is logged in, so this goes through the sanitiser, as most authors' posts do.
        'post_content' => strtr($content, $ids),
    ]);
    if ($name === 'featured-image') set_post_thumbnail($post, $ids['WIDE']);
}
