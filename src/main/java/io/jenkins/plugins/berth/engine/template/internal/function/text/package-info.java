/**
 * The built-in functions that cut, match, escape and encode text. Paths and URLs are only text to them.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.function.text;
