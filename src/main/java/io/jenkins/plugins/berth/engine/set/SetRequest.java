package io.jenkins.plugins.berth.engine.set;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.format.Leaves;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Helmfiles;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Selector;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which Helmfile to read, and how to deploy it. Nothing is read yet, so the request can travel to the files. */
public final class SetRequest implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MAX_CONCURRENCY = 64;

    /** Which of the releases that the selected ones need are deployed too. */
    public enum IncludedNeeds {
        NONE,
        DIRECT,
        TRANSITIVE
    }

    private final String file;
    private final String environment;
    private final List<String> selectors;
    private final List<String> stateValuesFiles;
    private final UserValues stateValues;
    private final Map<String, String> overrides;
    private final boolean sequential;
    final String defaultNamespace;
    final IncludedNeeds includedNeeds;
    final int concurrency;
    final boolean rollbackOnFailure;
    final String planToken;
    final String operationId;
    final OperationOptions options;

    private SetRequest(Builder builder) {
        file = builder.file;
        environment = builder.environment;
        selectors = List.copyOf(builder.selectors);
        stateValuesFiles = List.copyOf(builder.stateValuesFiles);
        stateValues = builder.stateValues;
        overrides = Map.copyOf(builder.overrides);
        sequential = builder.sequential;
        includedNeeds = builder.includedNeeds;
        defaultNamespace = builder.defaultNamespace;
        concurrency = builder.concurrency;
        rollbackOnFailure = builder.rollbackOnFailure;
        planToken = builder.planToken;
        operationId = builder.operationId;
        options = builder.options;
    }

    public static Builder builder() {
        return new Builder();
    }

    public String environment() {
        return environment;
    }

    Helmfiles.Choice choice(Path folder) {
        // Templates need Go's int for a count, and a Long would be an int64.
        Tree assigned = Leaves.replace(
                stateValues.load(folder).values(),
                (path, leaf) ->
                        leaf instanceof Long whole && whole == whole.intValue() ? (Object) whole.intValue() : leaf);
        return new Helmfiles.Choice(
                file, environment, selectors, stateValuesFiles, assigned.map(), overrides, sequential);
    }

    /** The options of a request. An empty string leaves one unset. */
    public static final class Builder {
        private final List<String> selectors = new ArrayList<>();
        private final List<String> stateValuesFiles = new ArrayList<>();
        private final Map<String, String> overrides = new HashMap<>();
        private String file = "";
        private String defaultNamespace = "";
        private String environment = Helmfiles.DEFAULT_ENVIRONMENT;
        private UserValues stateValues = UserValues.builder().build();
        private boolean sequential;
        private IncludedNeeds includedNeeds = IncludedNeeds.NONE;
        private int concurrency = 8;
        private boolean rollbackOnFailure;
        private String planToken = "";
        private String operationId = "";
        private OperationOptions options = OperationOptions.builder().build();

        private Builder() {}

        /** A Helmfile or a directory of them. By default helmfile.yaml, helmfile.yaml.gotmpl or helmfile.d. */
        public Builder file(String name) {
            file = name.strip();
            return this;
        }

        public Builder environment(String name) {
            environment = name.isBlank() ? Helmfiles.DEFAULT_ENVIRONMENT : name.strip();
            return this;
        }

        /** Adds a selector such as {@code tier=web,name!=shop}. A release is selected if it matches any. */
        public Builder selector(String selector) {
            selectors.add(new Selector(selector).toString());
            return this;
        }

        public Builder includedNeeds(IncludedNeeds which) {
            includedNeeds = which;
            return this;
        }

        public Builder stateValuesFile(String name) {
            stateValuesFiles.add(name);
            return this;
        }

        /** State values that win over all others. */
        public Builder stateValues(UserValues values) {
            stateValues = values;
            return this;
        }

        /** The namespace of every member, whatever the files say. */
        public Builder namespace(String name) {
            return override("namespace", name);
        }

        /** For the members that name none, in place of their context's. */
        public Builder defaultNamespace(String name) {
            defaultNamespace = name.strip();
            return this;
        }

        /** The context of every member, whatever the files say. */
        public Builder kubeContext(String name) {
            return override("kubeContext", name);
        }

        /** The chart of every member, whatever the files say. */
        public Builder chart(String reference) {
            return override("chart", reference);
        }

        /** Makes the files of a directory wait for each other, in the order of their names. */
        public Builder sequentialHelmfiles(boolean value) {
            sequential = value;
            return this;
        }

        /** How many members are worked on at once. Eight by default; 0 is the most that is allowed. */
        public Builder concurrency(int members) {
            if (members < 0 || members > MAX_CONCURRENCY) {
                throw new BerthException("the concurrency must be from 0 to " + MAX_CONCURRENCY + ", not " + members);
            }
            concurrency = members == 0 ? MAX_CONCURRENCY : members;
            return this;
        }

        /** Waits for each member, and undoes all that the run changed if one fails. */
        public Builder rollbackOnFailure(boolean value) {
            rollbackOnFailure = value;
            return this;
        }

        /** Applies only what the plan with this token showed. A later run with the same token carries on. */
        public Builder planToken(String token) {
            planToken = token.strip();
            return this;
        }

        /** Makes a run without a token repeatable: a later one with the same id carries on, or tells how it ended. */
        public Builder operationId(String id) {
            operationId = id;
            return this;
        }

        /** For every member, where its Helmfile sets nothing else. Their token, id and dry run are not used. */
        public Builder options(OperationOptions value) {
            options = value;
            return this;
        }

        public SetRequest build() {
            return new SetRequest(this);
        }

        private Builder override(String key, String value) {
            overrides.compute(key, (same, old) -> value.isBlank() ? null : value.strip());
            return this;
        }
    }
}
