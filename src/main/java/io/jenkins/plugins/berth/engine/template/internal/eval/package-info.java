/**
 * The nodes of a parsed template, each of which runs itself, and the state of a render. It checks the arguments of
 * calls as Go does, and gives every failure its place in the template.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.eval;
