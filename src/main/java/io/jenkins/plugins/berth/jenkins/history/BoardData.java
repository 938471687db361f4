package io.jenkins.plugins.berth.jenkins.history;

import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.engine.release.history.Status;
import io.jenkins.plugins.berth.engine.release.history.board.Board;
import io.jenkins.plugins.berth.engine.release.history.board.Running;
import io.jenkins.plugins.berth.engine.release.history.live.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The board, as the remote API gives it. */
@ExportedBean(defaultVisibility = 9)
@Restricted(NoExternalUse.class)
public final class BoardData {
    private final Board board;

    BoardData(Board board) {
        this.board = board;
    }

    @Exported
    public List<String> getEnvironments() {
        return board.environments();
    }

    @Exported
    public int getOmittedEnvironments() {
        return board.omitted();
    }

    @Exported
    public List<Application> getApplications() {
        return board.applications().items().stream().map(Application::new).toList();
    }

    @Exported
    public int getTotalApplications() {
        return board.applications().total();
    }

    @Exported
    public List<Map<String, Object>> getDays() {
        return board.trend().days().stream()
                .map(day -> Map.<String, Object>of(
                        "date", day.date().toString(), "deployments", day.deployments(), "failures", day.failures()))
                .toList();
    }

    @Exported
    public double getFailureRate() {
        return board.trend().failureRate();
    }

    @Exported
    public @Nullable Long getSecondsToRecover() {
        Duration time = board.trend().timeToRecover();
        return time == null ? null : time.toSeconds();
    }

    /** A row of the board. */
    @ExportedBean(defaultVisibility = 9)
    public static final class Application {
        private final Board.Application application;

        Application(Board.Application application) {
            this.application = application;
        }

        @Exported
        public String getName() {
            return application.name();
        }

        @Exported
        public List<Cell> getCells() {
            return application.cells().stream()
                    .flatMap(cell -> cell.releases().stream())
                    .map(Cell::new)
                    .toList();
        }
    }

    /** A release on the board. */
    @ExportedBean(defaultVisibility = 9)
    public static final class Cell {
        private final Running running;

        Cell(Running running) {
            this.running = running;
        }

        @Exported
        public String getEnvironment() {
            return running.release().environment();
        }

        /** What to pass as {@code cell} to compare it. */
        @Exported
        public String getCell() {
            return running.release().address();
        }

        @Exported
        public RowData getRelease() {
            return new RowData(running.release().current());
        }

        @Exported
        public @Nullable RowData getFailure() {
            Row failure = running.release().failure();
            return failure == null ? null : new RowData(failure);
        }

        @Exported
        public boolean isHalfApplied() {
            return running.release().halfApplied() != null;
        }

        @Exported
        public String getStanding() {
            return running.standing().name();
        }

        @Exported
        public String getHealth() {
            return statusOf(running.release().health());
        }

        @Exported
        public String getDrift() {
            return statusOf(running.release().drift());
        }

        private static String statusOf(@Nullable Finding finding) {
            return (finding == null ? Status.UNKNOWN : finding.status()).name();
        }
    }
}
