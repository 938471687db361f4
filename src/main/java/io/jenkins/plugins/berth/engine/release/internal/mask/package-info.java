/**
 * Keeps secrets out of all that an operation shows. {@link SecretTracer} finds the lines of a render that depend on a
 * secret value, and {@link SecretMarks} keeps them with the revision. {@link Mask} hides those lines in objects, and
 * their spellings in messages. It reads nothing from the cluster, and runs templates only for a deploy or a plan.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.release.internal.mask;
