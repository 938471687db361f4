/**
 * The playbooks' way to the API server, and the HTTP listeners under it. It adds owners to what a run creates and
 * answers reads from the cache.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.operator.internal.proxy;

import org.jspecify.annotations.NullMarked;
