package io.jenkins.plugins.berth.engine.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;

/** One file of a chart, without its byte order mark. */
public final class ChartFile {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final String name;
    private final byte[] data;
    private final Instant modified;

    /** Takes the array over: the caller must not change it afterwards. */
    ChartFile(String name, byte[] data, Instant modified) {
        int mark = BYTE_ORDER_MARK.length;
        boolean marked = data.length >= mark && Arrays.equals(data, 0, mark, BYTE_ORDER_MARK, 0, mark);
        this.name = name;
        this.data = marked ? Arrays.copyOfRange(data, mark, data.length) : data;
        this.modified = modified;
    }

    /** The path from the chart's folder, with forward slashes. */
    public String name() {
        return name;
    }

    public byte[] data() {
        return data.clone();
    }

    public String text() {
        return new String(data, UTF_8);
    }

    public int size() {
        return data.length;
    }

    public Instant modified() {
        return modified;
    }

    /** The bytes without a copy, for readers that do not change them. */
    byte[] sharedData() {
        return data;
    }

    ChartFile renamed(String newName) {
        return new ChartFile(newName, data, modified);
    }

    @Override
    public String toString() {
        return name;
    }
}
