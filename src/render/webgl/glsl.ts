/** The tag lets the build strip comments and spaces. */
export const glsl = String.raw;
