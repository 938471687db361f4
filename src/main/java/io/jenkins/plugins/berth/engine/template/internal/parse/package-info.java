/**
 * Turns the text of a template into the nodes of {@code eval}. It resolves built-in functions and variables as it
 * goes, so that neither is looked up by name when the template runs.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.parse;
