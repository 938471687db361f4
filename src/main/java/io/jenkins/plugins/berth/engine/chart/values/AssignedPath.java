package io.jenkins.plugins.berth.engine.chart.values;

import java.util.List;
import java.util.Optional;

/** One path that a flag or a literal map set, with all that lies below it. */
record AssignedPath(String source, List<String> assigned) implements ValueOrigins {
    @Override
    public Optional<String> origin(List<String> path) {
        int shared = Math.min(path.size(), assigned.size());
        boolean touches = shared > 0 && path.subList(0, shared).equals(assigned.subList(0, shared));
        return touches ? Optional.of(source) : Optional.empty();
    }
}
