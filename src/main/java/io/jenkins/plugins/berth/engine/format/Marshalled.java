package io.jenkins.plugins.berth.engine.format;

import org.jspecify.annotations.Nullable;

/** A value that is not plain data but can be written as such, like a Go struct or a time. */
public interface Marshalled {
    /** The plain form. JSON keeps the order of a map returned here, as Go keeps the order of a struct's fields. */
    @Nullable
    Object marshal();
}
