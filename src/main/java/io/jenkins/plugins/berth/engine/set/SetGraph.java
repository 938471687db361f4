package io.jenkins.plugins.berth.engine.set;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The members of a set, laid out from left to right, each in a column after those that it needs.
 *
 * @param corners the top left corner of each member's box, in the report's order
 * @param edges an SVG path from each need to its member
 */
public record SetGraph(int width, int height, List<Corner> corners, String edges) {
    public static final int BOX_WIDTH = 196;
    public static final int BOX_HEIGHT = 52;
    private static final int GAP = 36;
    private static final int ROW = BOX_HEIGHT + 12;
    /** More lines would show nothing that the columns do not. */
    private static final int MAX_EDGES = 1000;

    /** A point, in pixels. */
    public record Corner(int x, int y) {}

    public static SetGraph of(SetReport report) {
        Map<String, Corner> corners = new LinkedHashMap<>();
        Map<Integer, Integer> rows = new HashMap<>();
        List<String> edges = new ArrayList<>();
        for (SetMember member : report.members()) {
            List<Corner> needs = member.needs().stream().map(corners::get).toList();
            int x = needs.stream()
                    .mapToInt(need -> need.x + BOX_WIDTH + GAP)
                    .max()
                    .orElse(0);
            Corner corner = new Corner(x, (rows.merge(x, 1, Integer::sum) - 1) * ROW);
            corners.put(member.id(), corner);
            needs.stream().limit(MAX_EDGES + 1L - edges.size()).forEach(need -> edges.add(edge(need, corner)));
        }
        return new SetGraph(
                corners.values().stream().mapToInt(Corner::x).max().orElse(0) + BOX_WIDTH,
                corners.values().stream().mapToInt(Corner::y).max().orElse(0) + BOX_HEIGHT,
                List.copyOf(corners.values()),
                edges.size() > MAX_EDGES ? "" : String.join("", edges));
    }

    /** One that passes other columns runs in the gap below a row, where it cannot seem to end at their boxes. */
    private static String edge(Corner from, Corner to) {
        int start = from.x + BOX_WIDTH;
        int y = from.y + BOX_HEIGHT / 2;
        String path = "M" + start + " " + y;
        if (to.x - start > GAP) {
            int lane = from.y + (BOX_HEIGHT + ROW) / 2;
            path += curve(start, y, lane) + "H" + (to.x - GAP);
            y = lane;
        }
        return path + curve(to.x - GAP, y, to.y + BOX_HEIGHT / 2);
    }

    private static String curve(int x, int fromY, int toY) {
        int middle = x + GAP / 2;
        return "C" + middle + " " + fromY + " " + middle + " " + toY + " " + (x + GAP) + " " + toY;
    }
}
