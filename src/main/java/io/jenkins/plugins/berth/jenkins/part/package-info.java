/**
 * The parts of which steps for charts and releases are composed. Each declares a few arguments, offers them as a form,
 * and reads them into a request of the engine. A part keeps no state: the step holds the values.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.part;

import org.jspecify.annotations.NullMarked;
