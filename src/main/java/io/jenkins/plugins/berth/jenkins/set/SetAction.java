package io.jenkins.plugins.berth.jenkins.set;

import io.jenkins.plugins.berth.engine.release.history.DiffView;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.set.SetGraph;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.jenkins.history.BuildPageAction;
import io.jenkins.plugins.berth.jenkins.history.DeploymentAction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A set's graph on the build's page, and the page that shows the changes of all its members. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class SetAction extends BuildPageAction {
    private static final int FAILURES_IN_SUMMARY = 3;

    private final String id;
    private final String title;
    private final String summary;
    private final int width;
    private final int height;
    private final String edges;
    private final List<Box> members;

    SetAction(String id, SetReport report, SetGraph graph, List<Box> members) {
        this.id = id;
        title = (report.token().isEmpty() ? "Release set: " : "Plan for the release set: ") + report.environment();
        summary = report.summary();
        width = graph.width();
        height = graph.height();
        edges = graph.edges();
        this.members = new ArrayList<>(members);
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

    /** They are named above the graph, in which they may be scrolled out of sight. */
    public List<Box> firstFailures() {
        return members.stream()
                .filter(member -> !member.cause.isEmpty())
                .limit(FAILURES_IN_SUMMARY)
                .toList();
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

        Box(SetMember member, String cause, SetGraph.Corner corner, String page) {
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
            this.cause = cause;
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

        public String name() {
            return id.substring(id.lastIndexOf('/') + 1);
        }

        /** The namespace, after the context if the member has its own. */
        public String place() {
            return id.substring(0, id.lastIndexOf('/'));
        }

        public String shortCause() {
            return Entry.oneLine(cause);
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
