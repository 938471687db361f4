package io.jenkins.plugins.berth.jenkins.part;

import hudson.Extension;
import hudson.FilePath;
import hudson.model.AbstractBuild;
import hudson.model.InvisibleAction;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.SCMListener;
import hudson.scm.SCM;
import hudson.scm.SCMRevisionState;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Notes which commit a Pipeline checks out where, since a scripted one gets no variable that says so. */
@Extension
@Restricted(NoExternalUse.class)
public final class Checkouts extends SCMListener {
    private static final String COMMIT = "GIT_COMMIT";

    /** The build's variable, or else the commit of the step's directory, or else of the first checkout; or empty. */
    static String commitOf(Build build) {
        List<Checkout> checkouts = build.run().getActions(Checkout.class);
        FilePath workspace = build.workspace();
        Optional<Checkout> innermost = checkouts.stream()
                .filter(checkout -> workspace != null && pathOf(workspace).startsWith(checkout.directory))
                .reduce((earlier, later) -> later.directory.length() < earlier.directory.length() ? earlier : later);
        String checkedOut = innermost
                .or(() -> checkouts.stream().findFirst())
                .map(checkout -> checkout.commit)
                .orElse("");
        return build.environment().getOrDefault(COMMIT, checkedOut);
    }

    @Override
    public void onCheckout(
            Run<?, ?> run,
            SCM scm,
            FilePath workspace,
            TaskListener listener,
            @Nullable File changelog,
            @Nullable SCMRevisionState baseline) {
        String directory = pathOf(workspace);
        boolean isSharedLibrary = directory.contains("@libs/");
        if (run instanceof AbstractBuild || isSharedLibrary) {
            return;
        }
        Map<String, String> variables = new HashMap<>();
        scm.buildEnvironment(run, variables);
        String commit = variables.get(COMMIT);
        if (commit != null) {
            run.addAction(new Checkout(directory, commit));
        }
    }

    private static String pathOf(FilePath directory) {
        return directory.getRemote().replace('\\', '/') + "/";
    }

    private static final class Checkout extends InvisibleAction {
        private final String directory;
        private final String commit;

        Checkout(String directory, String commit) {
            this.directory = directory;
            this.commit = commit;
        }
    }
}
