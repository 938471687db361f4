/**
 * The built-in functions, one enum for each subject, and their index. They reach nothing but their arguments, and the
 * clock and randomness of the render.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.function;
