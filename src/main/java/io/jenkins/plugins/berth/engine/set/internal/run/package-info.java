/** Plans and deploys the members of a set, several at once, through {@code Releases}. No API. */
@NullMarked
package io.jenkins.plugins.berth.engine.set.internal.run;

import org.jspecify.annotations.NullMarked;
