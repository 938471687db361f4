package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.BerthException;

/** A line of a file. Messages made here never quote a value, since any value may be a password. */
record Place(String file, int line) {
    BerthException error(String problem) {
        return new BerthException(this + ": " + problem);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
