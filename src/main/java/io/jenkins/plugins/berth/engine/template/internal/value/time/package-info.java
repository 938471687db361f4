/**
 * Go's times and durations, with the layouts that format and parse them.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.value.time;
