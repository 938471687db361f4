package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.semver.Version;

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
    public Object call(Call call) {
        return switch (this) {
            case SEMVER -> new VersionObject(Version.parse(call.string(0)), VersionObject.POINTER_TYPE);
            case SEMVER_COMPARE -> call.renderer().constraint(call.string(0)).allows(Version.parse(call.string(1)));
        };
    }
}
