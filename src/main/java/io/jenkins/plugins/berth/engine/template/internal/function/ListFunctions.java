package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.Comparison;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Building and picking from lists. None changes its argument. */
public enum ListFunctions implements Builtin {
    LIST("list|tuple(any...)"),
    APPEND("append|push|mustAppend|mustPush(any, any)"),
    PREPEND("prepend|mustPrepend(any, any)"),
    CONCAT("concat(any...)"),
    FIRST("first|mustFirst(any)"),
    LAST("last|mustLast(any)"),
    REST("rest|mustRest(any)"),
    INITIAL("initial|mustInitial(any)"),
    REVERSE("reverse|mustReverse(any)"),
    COMPACT("compact|mustCompact(any)"),
    UNIQ("uniq|mustUniq(any)"),
    WITHOUT("without|mustWithout(any, any...)"),
    HAS("has|mustHas(any, any)"),
    SLICE("slice|mustSlice(any, any...)"),
    CHUNK("chunk|mustChunk(int, any)");

    private final String declaration;

    ListFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public @Nullable Object call(Arguments call) {
        return switch (this) {
            case LIST -> new ArrayList<>(call.from(0));
            case APPEND -> concat(List.of(list(call.value(0)), call.from(1)));
            case PREPEND -> concat(List.of(call.from(1), list(call.value(0))));
            case CONCAT -> concat(call.from(0));
            case FIRST, LAST -> end(list(call.value(0)));
            case REST, INITIAL -> withoutEnd(list(call.value(0)));
            case REVERSE -> reverse(list(call.value(0)));
            case COMPACT, WITHOUT -> filter(list(call.value(0)), call.from(1), call.budget());
            case UNIQ -> unique(list(call.value(0)), call.budget());
            case HAS -> call.value(1) != null && contains(list(call.value(1)), call.value(0));
            case SLICE -> slice(call);
            case CHUNK -> chunk(call.integer(0), list(call.value(1)));
        };
    }

    private static List<?> list(@Nullable Object value) {
        List<?> list = GoTypes.list(value);
        if (list == null) {
            throw new BerthException("expected a list, got " + GoTypes.name(value));
        }
        return list;
    }

    private static Object concat(List<?> lists) {
        double size = 0;
        for (Object list : lists) {
            size += list(list).size();
        }
        List<@Nullable Object> all = new ArrayList<>(RenderBudget.allowElements(size));
        for (Object list : lists) {
            all.addAll(list(list));
        }
        return all.isEmpty() ? TypedList.nil(GoTypes.ANY) : all;
    }

    private @Nullable Object end(List<?> list) {
        return list.isEmpty() ? null : list.get(this == FIRST ? 0 : list.size() - 1);
    }

    private Object withoutEnd(List<?> list) {
        if (list.isEmpty()) {
            return TypedList.nil(GoTypes.ANY);
        }
        return new ArrayList<>(this == REST ? list.subList(1, list.size()) : list.subList(0, list.size() - 1));
    }

    private static Object reverse(List<?> list) {
        List<?> reversed = new ArrayList<>(list);
        Collections.reverse(reversed);
        return reversed;
    }

    private Object filter(List<?> list, List<?> unwanted, RenderBudget budget) {
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object element : list) {
            budget.tick();
            if (this == COMPACT ? GoTypes.isTrue(element) : !contains(unwanted, element)) {
                kept.add(element);
            }
        }
        return kept;
    }

    private static Object unique(List<?> list, RenderBudget budget) {
        Set<Object> seenScalars = new HashSet<>();
        List<@Nullable Object> seenOthers = new ArrayList<>();
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object element : list) {
            budget.tick();
            boolean scalar = element instanceof String || element instanceof Integer || element instanceof Long;
            if (scalar ? seenScalars.add(element) : !contains(seenOthers, element)) {
                kept.add(element);
                if (!scalar) {
                    seenOthers.add(element);
                }
            }
        }
        return kept;
    }

    private static boolean contains(List<?> list, @Nullable Object wanted) {
        for (Object element : list) {
            if (Comparison.deepEqual(wanted, element)) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Object slice(Arguments call) {
        List<?> list = list(call.value(0));
        if (list.isEmpty()) {
            return null;
        }
        long start = call.count() > 1 ? NumberConversion.toInteger(call.value(1)) : 0;
        long end = call.count() > 2 ? NumberConversion.toInteger(call.value(2)) : list.size();
        if (start < 0 || end < start || end > list.size()) {
            throw new BerthException("slice index out of bounds: [" + start + ":" + end + "] of " + list.size());
        }
        if (call.value(0) instanceof byte[] bytes) {
            return Arrays.copyOfRange(bytes, (int) start, (int) end);
        }
        List<?> part = list.subList((int) start, (int) end);
        String elementType = GoTypes.elementType(list);
        return elementType.equals(GoTypes.ANY) ? new ArrayList<>(part) : new TypedList(elementType, part);
    }

    private static Object chunk(long size, List<?> list) {
        List<Object> chunks = new ArrayList<>();
        if (size == 0 || (size < 0 && (list.size() <= 1 || list.size() - 1 > -size))) {
            throw new BerthException("the size of a chunk must be positive");
        }
        for (int start = 0; size > 0 && start < list.size(); ) {
            int end = start + (int) Math.min(size, list.size() - start);
            chunks.add(new ArrayList<>(list.subList(start, end)));
            start = end;
        }
        return new TypedList(GoTypes.LIST, chunks);
    }
}
