/**
 * Sends requests to the API server, retries them, and reads answers, lists and watch streams. It words refusals and
 * outages, and keeps secrets out of them.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.cluster.internal.http;

import org.jspecify.annotations.NullMarked;
