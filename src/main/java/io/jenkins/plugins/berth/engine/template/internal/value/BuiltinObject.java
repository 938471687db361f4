package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.template.HostObject;
import org.jspecify.annotations.Nullable;

/** A value of one of Go's or Sprig's own types. Its methods need nothing of the render but the time zone. */
public interface BuiltinObject extends HostObject {
    @Nullable
    Object invoke(String method, MethodCall call);
}
