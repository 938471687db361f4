/**
 * Works out the revision that an install, upgrade or rollback is to make. It renders and reads, and writes nothing.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal.plan;

import org.jspecify.annotations.NullMarked;
