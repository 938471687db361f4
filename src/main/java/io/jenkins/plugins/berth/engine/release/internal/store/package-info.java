/**
 * Revisions as Helm stores them, with Berth's own details, and the lock that guards them. It writes only Secrets and
 * Leases.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.store;

import org.jspecify.annotations.NullMarked;
