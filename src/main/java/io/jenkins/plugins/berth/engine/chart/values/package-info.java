/**
 * The values that a user gives a chart, in Helm's grammar and precedence, and their check against a chart's schema. It reads only the files and addresses that the user names; a schema reaches neither.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.chart.values;

import org.jspecify.annotations.NullMarked;
