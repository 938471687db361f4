package io.jenkins.plugins.berth.jenkins.argument;

import hudson.model.Job;
import hudson.model.ParametersDefinitionProperty;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** Finds what a freestyle build replaces in a text: {@code $NAME}, <code>${NAME}</code> and {@code $$}. */
final class Variables {

    static final String DOLLARS = "$$ stands for one $; type $$$$ for two";

    private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|(\\w+)|\\{([\\w.]+)})");

    /** What Jenkins, the Git plugin and Berth's own steps set only once a build runs. */
    private static final Pattern OF_A_BUILD = Pattern.compile(
            "(BUILD|JOB|NODE|JENKINS|RUN|GIT|BERTH|ANSIBLE|MONGODB|CEPH)_\\w+|WORKSPACE(_TMP)?|EXECUTOR_NUMBER|CI");

    private Variables() {}

    static List<String> namedIn(Saved<?> saved) {
        return references(saved)
                .map(match -> match.group(1) == null ? match.group(2) : match.group(1))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    static boolean hasDoubleDollar(Saved<?> saved) {
        return references(saved).anyMatch(match -> match.group().equals("$$"));
    }

    /** As far as a form can tell. */
    static boolean isDefined(String name, Job<?, ?> job) {
        ParametersDefinitionProperty parameters = job.getProperty(ParametersDefinitionProperty.class);
        EnvironmentVariablesNodeProperty global =
                Jenkins.get().getGlobalNodeProperties().get(EnvironmentVariablesNodeProperty.class);
        return OF_A_BUILD.matcher(name).matches()
                || (parameters != null && parameters.getParameterDefinition(name) != null)
                || (global != null && global.getEnvVars().containsKey(name));
    }

    private static Stream<MatchResult> references(Saved<?> saved) {
        return saved.expandable().flatMap(text -> REFERENCE.matcher(text).results());
    }
}
