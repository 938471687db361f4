package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;

/** What one chart, with all its subcharts and their archives, may still take of the limits on loading. */
final class LoadBudget {
    private static final int MIB = 1024 * 1024;
    static final int MAX_FILE_BYTES = 5 * MIB;
    static final int MAX_CHART_BYTES = 100 * MIB;
    static final int MAX_ENTRIES = 20_000;
    static final int MAX_NESTING = 20;

    private long bytes;
    private int entries;
    private int nesting;

    /** Goes one chart deeper, until {@link #leaveChart}. */
    void admitChart(String prefix) {
        if (nesting++ > MAX_NESTING) {
            throw new BerthException(prefix + ChartMetadata.FILE_NAME
                    + ": subcharts are nested deeper than the limit of " + MAX_NESTING + " levels");
        }
    }

    boolean isInOutermostChart() {
        return nesting == 1;
    }

    void leaveChart() {
        nesting--;
    }

    /** Counts a file or folder. */
    void admitEntry(String location) {
        if (++entries > MAX_ENTRIES) {
            throw new BerthException(location + ": the chart is over the limit of " + MAX_ENTRIES
                    + " files and folders; list those that it does not need in .helmignore");
        }
    }

    void checkFileSize(String location, long size) {
        if (size > MAX_FILE_BYTES) {
            throw new BerthException(location + ": this file has " + size + " bytes, over the limit of "
                    + MAX_FILE_BYTES / MIB + " MiB for a file of a chart; remove it or list it in .helmignore");
        }
    }

    void admitBytes(String location, long count) {
        bytes += count;
        if (bytes > MAX_CHART_BYTES) {
            throw new BerthException(
                    location + ": the chart is over the limit of " + MAX_CHART_BYTES / MIB + " MiB when unpacked");
        }
    }
}
