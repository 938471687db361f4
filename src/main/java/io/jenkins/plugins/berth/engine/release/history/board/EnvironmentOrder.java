package io.jenkins.plugins.berth.engine.release.history.board;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The environments that an administrator has listed, in that order, and then the others by what their names suggest. */
record EnvironmentOrder(List<String> listed) implements Comparator<String>, Serializable {
    private static final List<Pattern> STAGES = Stream.of(
                    "dev|develop|development|preview|sandbox",
                    "test|testing|qa|integration",
                    "stage|staging|uat|preprod|pre-prod|pre-production|nonprod|non-prod",
                    "canary",
                    "prod|production|prd|live")
            .map(words -> Pattern.compile("(?i)(?<![a-z])(" + words + ")(?![a-z])"))
            .toList();

    @Override
    public int compare(String one, String other) {
        int byRank = Integer.compare(rank(one), rank(other));
        return byRank == 0 ? one.compareTo(other) : byRank;
    }

    private int rank(String name) {
        if (listed.contains(name)) {
            return listed.indexOf(name);
        }
        int stage = 0;
        while (stage < STAGES.size() && !STAGES.get(stage).matcher(name).find()) {
            stage++;
        }
        return listed.size() + stage;
    }
}
