package io.jenkins.plugins.berth.engine.release.history.board;

import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.Page;
import io.jenkins.plugins.berth.engine.release.history.Search;
import io.jenkins.plugins.berth.engine.release.history.Status;
import io.jenkins.plugins.berth.engine.release.history.Timeline;
import io.jenkins.plugins.berth.engine.release.history.Timelines;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row for each application and a column for each environment, with what has failed first.
 *
 * @param environments those of the applications on this page
 * @param omitted the number of further environments, for which there is no room
 */
public record Board(List<String> environments, int omitted, Page<Application> applications, Trend trend) {
    static final int APPLICATIONS_ON_PAGE = 10;
    static final int MOST_COLUMNS = 12;
    static final int MOST_IN_CELL = 6;

    /** A row, with a cell for each of the board's environments. */
    public record Application(String name, List<Cell> cells) {
        public Application {
            cells = List.copyOf(cells);
        }
    }

    /**
     * An application in one environment.
     *
     * @param releases none if the application is not there; several if, say, the environment has several clusters
     * @param omitted the number of further releases, for which there is no room
     */
    public record Cell(String environment, List<Running> releases, int omitted) {
        public Cell {
            releases = List.copyOf(releases);
        }
    }

    /** A release with what it is placed by. */
    private record Placed(Timeline release, String environment, int urgency) {
        static final Comparator<Placed> ORDER = Comparator.comparingInt((Placed placed) -> -placed.urgency)
                .thenComparing(placed -> placed.release.target().key());

        /** {@code shop-staging} in the environment {@code staging} is the application {@code shop}. */
        String application() {
            String name = release.release().name();
            String word = environment.toLowerCase(Locale.ROOT);
            if (name.endsWith("-" + word)) {
                return name.substring(0, name.length() - word.length() - 1);
            }
            return name.startsWith(word + "-") ? name.substring(word.length() + 1) : name;
        }
    }

    private record Group(String name, List<Placed> releases, int urgency) {
        Group(String name, List<Placed> releases) {
            this(
                    name,
                    releases,
                    releases.stream().mapToInt(Placed::urgency).max().orElse(0));
        }
    }

    public Board {
        environments = List.copyOf(environments);
    }

    /**
     * Reads {@code q} and {@code boardPage} from the parameters, which give null for a missing one.
     *
     * @param order the environments as an administrator has ordered them
     */
    public static Board of(
            Timelines timelines, List<String> order, Function<String, @Nullable String> parameters, Clock clock) {
        List<Timeline> found = Search.of(parameters).among(timelines.all());
        List<Group> groups = found.stream()
                .filter(Timeline::isActive)
                .map(release -> new Placed(release, release.environment(), release.urgency()))
                .collect(Collectors.groupingBy(Placed::application))
                .entrySet()
                .stream()
                .map(group -> new Group(group.getKey(), group.getValue()))
                .toList();
        Page<Group> page = Page.ofUnsorted(
                groups,
                Comparator.comparingInt((Group group) -> -group.urgency()).thenComparing(Group::name),
                parameters.apply("boardPage"),
                APPLICATIONS_ON_PAGE);
        Map<String, Integer> urgencies = new HashMap<>();
        page.items().forEach(group -> group.releases()
                .forEach(placed -> urgencies.merge(placed.environment(), placed.urgency(), Math::max)));
        Comparator<String> byStage = new EnvironmentOrder(order);
        List<String> columns = urgencies.keySet().stream()
                .sorted(Comparator.comparing((String name) -> !order.contains(name))
                        .thenComparing(name -> -urgencies.getOrDefault(name, 0))
                        .thenComparing(byStage))
                .limit(MOST_COLUMNS)
                .sorted(byStage)
                .toList();
        return new Board(
                columns,
                urgencies.size() - columns.size(),
                page.map(group -> rowOf(group, columns)),
                Trend.of(found, clock));
    }

    private static Application rowOf(Group group, List<String> columns) {
        List<Cell> cells = new ArrayList<>();
        Timeline before = null;
        for (String environment : columns) {
            List<Timeline> here = group.releases().stream()
                    .filter(placed -> placed.environment().equals(environment))
                    .sorted(Placed.ORDER)
                    .map(Placed::release)
                    .toList();
            List<Running> shown = new ArrayList<>();
            for (Timeline release : here.subList(0, Math.min(here.size(), MOST_IN_CELL))) {
                shown.add(Running.of(release, before));
            }
            cells.add(new Cell(environment, shown, here.size() - shown.size()));
            before = here.stream()
                    .filter(release -> release.current().status() == Status.DEPLOYED)
                    .min(Comparator.comparing(release -> release.current().entry(), Entry.NEWEST_FIRST))
                    .orElse(before);
        }
        return new Application(group.name(), cells);
    }
}
