package io.jenkins.plugins.berth.jenkins.set;

import hudson.model.Run;
import io.jenkins.plugins.berth.engine.release.history.DiffView;
import io.jenkins.plugins.berth.engine.set.SetGraph;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.jenkins.history.DeploymentAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jenkins.model.RunAction2;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A set's graph on the build's page, and the page that shows the changes of all its members. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class SetAction implements RunAction2 {
    private final String id;
    private final String title;
    private final String summary;
    private final int width;
    private final int height;
    private final String edges;
    private final List<Box> members;
    private transient @Nullable Run<?, ?> build;

    SetAction(String id, SetReport report, SetGraph graph, List<Box> members) {
        this.id = id;
        title = (report.token().isEmpty() ? "Set " : "Plan for the set ") + report.environment();
        summary = report.summary();
        width = graph.width();
        height = graph.height();
        edges = graph.edges();
        this.members = new ArrayList<>(members);
    }

    @Override
    public void onAttached(Run<?, ?> run) {
        build = run;
    }

    @Override
    public void onLoad(Run<?, ?> run) {
        build = run;
    }

    @Override
    public String getIconFileName() {
        return "symbol-cube";
    }

    @Override
    public String getDisplayName() {
        return title;
    }

    @Exported
    @Override
    public String getUrlName() {
        return "set-" + id;
    }

    @Exported
    public String getSummary() {
        return summary;
    }

    @Exported
    public List<Box> getMembers() {
        return List.copyOf(members);
    }

    public Run<?, ?> build() {
        return Objects.requireNonNull(build);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int boxWidth() {
        return SetGraph.BOX_WIDTH;
    }

    public int boxHeight() {
        return SetGraph.BOX_HEIGHT;
    }

    public String edges() {
        return edges;
    }

    /** Null if the member has no record, or its files are gone. */
    public @Nullable DiffView diffOf(Box member) {
        return build().getActions(DeploymentAction.class).stream()
                .filter(action -> member.page.equals(action.getUrlName() + "/"))
                .findFirst()
                .map(action -> action.getTarget().report())
                .map(report -> DiffView.of(report.diff()))
                .orElse(null);
    }

    /** One member. A plain class, so that a build record can keep it. */
    @ExportedBean(defaultVisibility = 3)
    public static final class Box {
        private final String id;
        private final String state;
        private final String tone;
        private final String cause;
        private final String page;
        private final int x;
        private final int y;

        Box(SetMember member, SetGraph.Corner corner, String page) {
            id = member.id();
            state = member.state() == SetMember.State.PLANNED
                    ? "to " + member.change()
                    : member.state().toString();
            tone = switch (member.state()) {
                case DONE -> "good";
                case FAILED -> "bad";
                case UNDONE -> "warning";
                case PLANNED -> "busy";
                case UNCHANGED, NOT_STARTED -> "plain";
            };
            cause = member.cause();
            this.page = page;
            x = corner.x();
            y = corner.y();
        }

        @Exported
        public String getId() {
            return id;
        }

        @Exported
        public String getState() {
            return state;
        }

        @Exported
        public String getCause() {
            return cause;
        }

        /** From the build's address; empty if the member has no page. */
        @Exported
        public String getPage() {
            return page;
        }

        public String tone() {
            return tone;
        }

        public int x() {
            return x;
        }

        public int y() {
            return y;
        }
    }
}
