package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Run;
import java.io.IOException;
import java.util.Objects;
import jenkins.model.RunAction2;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A page below a build, with a link in the build's side panel. */
@Restricted(NoExternalUse.class)
public abstract class BuildPageAction implements RunAction2 {
    private transient @Nullable Run<?, ?> build;

    @Override
    public final void onAttached(Run<?, ?> run) {
        build = run;
    }

    @Override
    public final void onLoad(Run<?, ?> run) {
        build = run;
    }

    @Override
    public @Nullable String getIconFileName() {
        return "symbol-cube";
    }

    @Override
    public abstract String getUrlName();

    public final Run<?, ?> build() {
        return Objects.requireNonNull(build);
    }

    /** Replaces what an earlier attempt at the step left at the same address, and gives that address from Jenkins' root. */
    public final String attachTo(Run<?, ?> run) throws IOException {
        run.getActions(BuildPageAction.class).stream()
                .filter(earlier -> earlier.getUrlName().equals(getUrlName()))
                .forEach(run::removeAction);
        run.addAction(this);
        run.save();
        return run.getUrl() + getUrlName() + "/";
    }
}
