package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;

/**
 * A named template, ready to run.
 *
 * @param slots how many variables its frame holds
 * @param nesting how deeply its blocks and parentheses nest, which bounds the Java stack it needs
 * @param isBlank whether it holds only white space and comments
 */
public record Definition(String name, TemplateSource source, Statement body, int slots, int nesting, boolean isBlank) {}
