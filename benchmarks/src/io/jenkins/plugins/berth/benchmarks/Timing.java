package io.jenkins.plugins.berth.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Measures rivals in turns, so that all meet the same compiler and the same load. */
final class Timing {
    private Timing() {}

    /** The median milliseconds of each. */
    static double[] inTurns(int rounds, Runnable... rivals) {
        return inTurns(rounds, () -> List.of(rivals));
    }

    /** The same, for work that is prepared anew for each round. */
    static double[] inTurns(int rounds, Supplier<List<Runnable>> prepare) {
        List<double[]> times = IntStream.range(0, rounds)
                .mapToObj(round ->
                        prepare.get().stream().mapToDouble(Timing::millis).toArray())
                .toList();
        return IntStream.range(0, times.get(0).length)
                .mapToDouble(rival ->
                        median(times.stream().mapToDouble(round -> round[rival]).toArray()))
                .toArray();
    }

    /** Prints a table's row: their time, ours, and how many times faster that is. */
    static void compare(String what, int rounds, Runnable theirs, Runnable ours) {
        double[] times = inTurns(rounds, theirs, ours);
        System.out.printf(
                Locale.ROOT, "| %s | %,.0f ms | %,.0f ms | %.1f |%n", what, times[0], times[1], times[0] / times[1]);
    }

    static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
