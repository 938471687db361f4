package io.jenkins.plugins.berth.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Rows as Helm prints them: cells padded to their column's width, and separated by tabs. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();
    private int widest;

    /** Cuts the longer cells of the rows that follow, and ends them in dots. Zero cuts none. */
    public Table cutAt(int width) {
        widest = width;
        return this;
    }

    /** A cell of several lines is shown by its first. */
    public Table row(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> cell.toString().lines().findFirst().orElse(""))
                .map(cell -> widest > 0 && cell.length() > widest
                        ? cell.substring(0, Math.max(widest - 3, 0)) + "..."
                        : cell)
                .toList());
        return this;
    }

    @Override
    public String toString() {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        StringJoiner lines = new StringJoiner("\n", "", "\n");
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("\t");
            for (int column = 0; column < row.size(); column++) {
                line.add(row.get(column)
                        + " ".repeat(widths[column] - row.get(column).length()));
            }
            lines.add(line.toString());
        }
        return lines.toString();
    }
}
