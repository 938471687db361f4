/**
 * What describes a repository of charts: its index, how to search that, and where Helm keeps its list of repositories.
 * It reads and writes files only; {@code source} is what reaches servers.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.repository;

import org.jspecify.annotations.NullMarked;
