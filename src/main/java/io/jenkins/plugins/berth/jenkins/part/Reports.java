package io.jenkins.plugins.berth.jenkins.part;

import hudson.model.TaskListener;
import io.jenkins.plugins.berth.engine.ControlCharacters;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.jenkins.argument.Choices;
import java.io.IOException;
import java.io.PrintStream;
import java.util.function.Consumer;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What the build's log says at the end of a step, after the engine's progress. */
@Restricted(NoExternalUse.class)
public final class Reports {
    private Reports() {}

    public static void log(Deployment deployment, PrintStream stream) {
        Consumer<String> log = plainLines(stream);
        Revision revision = deployment.revision();
        if (revision == null) {
            log.accept("There is no release " + deployment.release());
        } else if (deployment.outcome() == Deployment.Outcome.DRY_RUN) {
            stream.print(ControlCharacters.escape(deployment.diff().text()));
            log.accept("Dry run of " + describe(revision) + ": "
                    + deployment.diff().summary());
        } else {
            log.accept("Release " + describe(revision) + " is " + revision.status() + ": "
                    + deployment.diff().summary());
        }
        deployment.kept().forEach(object -> log.accept("Kept " + object));
        if (deployment.action() != Deployment.Action.UNINSTALL
                && !deployment.notes().isBlank()) {
            log.accept(deployment.notes().stripTrailing());
        }
    }

    public static void log(ReleasePlan plan, PrintStream stream) {
        Consumer<String> log = plainLines(stream);
        stream.print(ControlCharacters.escape(plan.diff().text()));
        plan.hooks().forEach(hook -> log.accept("Would run " + hook));
        log.accept("Plan to " + Choices.spelling(plan.action()) + " " + describe(plan.revision()) + ": "
                + plan.diff().summary());
    }

    /** The page's address is relative to Jenkins' root. */
    public static void link(String page, TaskListener listener) throws IOException {
        listener.hyperlink("/" + page, "Show the details");
        listener.getLogger().println();
    }

    /** A log is read in terminals too. */
    private static Consumer<String> plainLines(PrintStream log) {
        return line -> log.println(ControlCharacters.escape(line));
    }

    private static String describe(Revision revision) {
        return revision.release() + ", revision " + revision.number() + " (" + revision.chart() + ")";
    }
}
