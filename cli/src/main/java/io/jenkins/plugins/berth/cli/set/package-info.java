/** {@code berth set}: the releases of a Helmfile environment. */
@NullMarked
package io.jenkins.plugins.berth.cli.set;

import org.jspecify.annotations.NullMarked;
