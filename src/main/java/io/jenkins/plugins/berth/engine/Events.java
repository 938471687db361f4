package io.jenkins.plugins.berth.engine;

import java.util.function.Consumer;

/** Hears what an operation is doing while it runs. It may be called from several threads at once. */
public interface Events {
    Events NONE = new Events() {
        @Override
        public void progress(String message) {}

        @Override
        public void warning(String message) {}
    };

    void progress(String message);

    /** Something that does not stop the operation, but that the user would want to mend. */
    void warning(String message);

    /** Writes each event as a line of a log. */
    static Events toLines(Consumer<String> log) {
        return new Events() {
            @Override
            public void progress(String message) {
                log.accept(message);
            }

            @Override
            public void warning(String message) {
                log.accept("Warning: " + message);
            }
        };
    }
}
