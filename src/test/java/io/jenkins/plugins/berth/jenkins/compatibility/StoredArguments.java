package io.jenkins.plugins.berth.jenkins.compatibility;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the getters of a job's steps and of the named clusters return, one argument a line. */
final class StoredArguments {
    static final String JOB = "every-argument";
    static final String FILE = "arguments.txt";

    private StoredArguments() {}

    static List<String> of(FreeStyleProject job) throws ReflectiveOperationException, IntrospectionException {
        List<Object> holders = new ArrayList<>(job.getBuildWrappersList());
        holders.addAll(job.getBuildersList());
        List<Object> configured = new ArrayList<>();
        for (Object holder : holders) {
            configured.add(holder.getClass().getMethod("getStep").invoke(holder));
        }
        configured.addAll(BerthConfiguration.get().getClusters());

        List<String> lines = new ArrayList<>();
        for (int i = 0; i < configured.size(); i++) {
            Class<?> type = configured.get(i).getClass();
            for (PropertyDescriptor property : Introspector.getBeanInfo(type).getPropertyDescriptors()) {
                if (property.getReadMethod() != null
                        && !List.of("class", "descriptor").contains(property.getName())) {
                    Object value = sorted(property.getReadMethod().invoke(configured.get(i)));
                    lines.add("%d %s.%s = %s"
                            .formatted(i, type.getSimpleName(), property.getName(), value)
                            .replace("\n", "\\n")
                            .strip());
                }
            }
        }
        return lines;
    }

    private static Object sorted(Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            return value;
        }
        Map<String, Object> sorted = new TreeMap<>();
        map.forEach((key, item) -> sorted.put(key.toString(), sorted(item)));
        return sorted;
    }
}
