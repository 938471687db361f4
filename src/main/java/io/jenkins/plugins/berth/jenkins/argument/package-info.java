/**
 * A step declares each of its arguments once, as an {@link io.jenkins.plugins.berth.jenkins.argument.Argument}. This
 * package derives the rest: the form and its inline checks, the binding of Groovy values, the Snippet Generator's text
 * and the values that a build reads. It knows no particular step.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.argument;

import org.jspecify.annotations.NullMarked;
