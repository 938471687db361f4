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

    default void warning(String problem, Remedy remedy) {
        warning(remedy.after(problem, face()));
    }

    /** Whose terms the remedies in warnings and results are to use. */
    default Face face() {
        return Face.TERMINAL;
    }

    /** Writes each event as a line of a terminal's log. */
    static Events toLines(Consumer<String> log) {
        return toLines(log, Face.TERMINAL);
    }

    static Events toLines(Consumer<String> log, Face face) {
        return new Events() {
            @Override
            public Face face() {
                return face;
            }

            @Override
            public void progress(String message) {
                log.accept(ControlCharacters.escape(message));
            }

            @Override
            public void warning(String message) {
                log.accept("Warning: " + ControlCharacters.escape(message));
            }
        };
    }
}
