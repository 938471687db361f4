/**
 * Go's strings, which are bytes, and its ways from values to text and back: {@code fmt}, {@code strconv} and
 * {@code regexp}.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.value.text;
