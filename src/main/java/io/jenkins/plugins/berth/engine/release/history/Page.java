package io.jenkins.plugins.berth.engine.release.history;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a longer list.
 *
 * @param number from 1
 * @param first the position of the first item in the whole list, from 1
 */
public record Page<T>(List<T> items, int number, int count, int first, int total) {
    public Page {
        items = List.copyOf(items);
    }

    /** A number that is missing, unreadable or out of range gives the nearest page. */
    public static <T> Page<T> of(List<T> all, @Nullable String number, int size) {
        int count = Math.max(1, (all.size() + size - 1) / size);
        int wanted = number != null && number.matches("[0-9]{1,9}") ? Integer.parseInt(number) : 1;
        int page = Math.max(1, Math.min(wanted, count));
        int start = (page - 1) * size;
        return new Page<>(all.subList(start, Math.min(all.size(), start + size)), page, count, start + 1, all.size());
    }

    public int last() {
        return first + items.size() - 1;
    }

    public <R> Page<R> map(Function<T, R> conversion) {
        return new Page<>(items.stream().map(conversion).toList(), number, count, first, total);
    }

    /** Sorts only as much of the list as comes before the page's end. */
    public static <T> Page<T> ofUnsorted(List<T> all, Comparator<T> order, @Nullable String number, int size) {
        return ofRuns(all.stream().map(List::of).toList(), order, number, size);
    }

    /** A page of several lists together. Each is in order, and is read only as far as it can reach the page. */
    static <T> Page<T> ofRuns(List<List<T>> runs, Comparator<T> order, @Nullable String number, int size) {
        int total = runs.stream().mapToInt(List::size).sum();
        Page<Boolean> place = of(Collections.nCopies(total, true), number, size);
        PriorityQueue<T> lastOnTop = new PriorityQueue<>(order.reversed());
        for (List<T> run : runs) {
            for (T item : run) {
                if (lastOnTop.size() == place.last()) {
                    if (order.compare(item, lastOnTop.element()) >= 0) {
                        break;
                    }
                    lastOnTop.remove();
                }
                lastOnTop.add(item);
            }
        }
        List<T> items = lastOnTop.stream().sorted(order).skip(place.first - 1L).toList();
        return new Page<>(items, place.number, place.count, place.first, place.total);
    }
}
