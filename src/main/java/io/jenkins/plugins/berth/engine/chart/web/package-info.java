/**
 * Downloads over HTTP and HTTPS for chart sources and values files, with proxies, limits on size and time, and redirects that keep credentials to their host. It is loaded only when something has to be downloaded.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.web;

import org.jspecify.annotations.NullMarked;
