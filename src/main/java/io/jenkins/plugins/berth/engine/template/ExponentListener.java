package io.jenkins.plugins.berth.engine.template;

/** Hears of each float64 that reached the output as {@code 1e+06} does, which its author rarely wants. */
@FunctionalInterface
public interface ExponentListener {
    /**
     * Called after the render, once for each place and text.
     *
     * @param number the very object the template was given, so that it can be found in the data by identity
     * @param text what was printed
     * @param location {@code template:line:column}
     */
    void printed(Double number, String text, String location);
}
