/**
 * The machinery of releases, which is no API. This package has the small tools that its rooms share; ArchitectureTest
 * says which room may use which.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.release.internal;

import org.jspecify.annotations.NullMarked;
