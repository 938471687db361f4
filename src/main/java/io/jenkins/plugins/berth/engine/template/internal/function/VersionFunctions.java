package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.semver.Version;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.VersionObject;

/** Semantic versions. */
enum VersionFunctions implements Builtin {
    SEMVER("semver(string)"),
    SEMVER_COMPARE("semverCompare(string, string)");

    private final String declaration;

    VersionFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        return switch (this) {
            case SEMVER -> new VersionObject(Version.parse(call.string(0)), VersionObject.POINTER_TYPE);
            case SEMVER_COMPARE -> call.evaluation().constraint(call.string(0)).allows(Version.parse(call.string(1)));
        };
    }
}
