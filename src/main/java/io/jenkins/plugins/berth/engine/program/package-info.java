/**
 * Runs others' programs, such as a kubeconfig's login program or a post-renderer, where the user's own {@code sh} would.
 * The engine starts no process in any other way, and each face decides where that is.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.program;

import org.jspecify.annotations.NullMarked;
