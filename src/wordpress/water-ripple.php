<?php
/**
 * Plugin Name: Water Ripple
 * Description: Shows a source as if under water. Give an Image, Gallery, Cover or Group block the class "ripple", under Advanced. Settings are classes too, such as "ripple-wind" or "ripple-depth-60".
 * Version: {version}
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: MIT
 * Update URI: false
 */

namespace WaterRipple;

defined('ABSPATH') || exit;

const HANDLE = 'water-ripple';
const IN_USE = '/<water-ripple|\sclass=["\'](?:[^"\']*\s)?ripple[\s"\']/';

/** Matches a block's first image and, unless that is a background for its content, all others. */
const SELECTOR = '.ripple:is([class*="wp-block-"], img), '
    . '.ripple[class*="wp-block-"]:not(.wp-block-cover, .wp-block-media-text, [style*="background-image"]) '
    . ':is(.wp-block-cover, img:not(.emoji, .avatar, .wp-block-cover *))';

/** Enqueues the script only if `$html` has the class or the tag, so that other pages load nothing. */
function enqueue_if_used($html) {
    if (!wp_script_is(HANDLE) && is_string($html) && preg_match(IN_USE, $html)) {
        wp_enqueue_script(HANDLE, plugins_url('water-ripple.min.js', __FILE__), [], '{version}', true);
    }
    return $html;
}

function add_attributes($tag, $handle) {
    if ($handle !== HANDLE) return $tag;
    return str_replace(' src=', ' defer data-wrap="' . esc_attr(SELECTOR) . '" src=', $tag);
}

// Priority 100 runs after other filters have added their classes.
add_filter('render_block', __NAMESPACE__ . '\enqueue_if_used', 100);
add_filter('the_content', __NAMESPACE__ . '\enqueue_if_used', 100);
add_filter('script_loader_tag', __NAMESPACE__ . '\add_attributes', 10, 2);
