package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import io.jenkins.plugins.berth.engine.program.ProgramResult;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the hooks of a Helmfile and of its releases. */
public final class Hooks {
    /** Helmfile sets no limit. */
    private static final Duration LIMIT = Duration.ofHours(24);

    private static final List<String> EVENTS =
            List.of("prepare", "preapply", "presync", "postsync", "preuninstall", "postuninstall", "cleanup");

    private final Workspace workspace;
    private final String command;

    /** The command is the one of Helmfile that this run stands for, which hooks can ask for. */
    public Hooks(Workspace workspace, String command) {
        this.workspace = workspace;
        this.command = command;
    }

    public void run(String event, State state) {
        run(
                event,
                state.spec(),
                state,
                () -> state.environment().templateData(state.spec().text("namespace")),
                null,
                workspace.events);
    }

    /** The error says why the release failed, or is null. */
    public void run(String event, Release release, @Nullable String error, Events events) {
        run(event, release.spec(), release.state(), release::templateData, error, events);
    }

    private void run(
            String event, Spec owner, State state, Supplier<Struct> base, @Nullable String error, Events events) {
        Templates templates = new Templates(workspace, state.directory());
        Supplier<Struct> data = () -> base.get()
                .with("HelmfileCommand", command)
                .with("Event", new Struct("event.event").with("Name", event).with("Error", error));
        for (Spec hook : owner.specs("hooks")) {
            warnOfUnknownEvents(hook);
            if (!hook.texts("events").contains(event)) {
                continue;
            }
            if (hook.text("command").isEmpty()) {
                throw hook.start().error("a hook needs a command");
            }
            List<String> arguments = hook.nodes("args").stream()
                    .map(word -> templates.render(word, data))
                    .toList();
            ProgramResult result =
                    workspace.programs.run(ProgramCall.of(templates.render(hook.node("command"), data), arguments)
                            .in(state.directory().toString())
                            .withTimeout(LIMIT));
            if (hook.flag("showlogs", false) || result.status() != 0) {
                workspace
                        .maskOfPrograms()
                        .apply(new String(result.output(), UTF_8))
                        .lines()
                        .forEach(line -> events.progress("hook " + event + ": " + line));
            }
            if (result.status() != 0) {
                throw workspace.masked(hook.start()
                        .error("the " + event + " hook ended with status " + result.status()
                                + (result.lastErrors().isEmpty() ? "" : ": " + result.lastErrors())));
            }
        }
    }

    private void warnOfUnknownEvents(Spec hook) {
        hook.nodes("events").stream()
                .filter(event -> !EVENTS.contains(event.text()))
                .forEach(event -> workspace.events.warning(event.place() + ": the event \"" + event.text()
                        + "\" never comes, as in Helmfile; the events are " + String.join(", ", EVENTS)));
    }
}
