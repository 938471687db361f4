package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Go's comparisons. Integers of any type compare with each other, but never with floats. */
public final class Comparison {
    private Comparison() {}

    public static boolean equal(@Nullable Object left, @Nullable Object right) {
        if (left instanceof String a && right instanceof String b) {
            return a.equals(b);
        }
        if (left == null || right == null) {
            return GoTypes.isNil(left) && GoTypes.isNil(right);
        }
        if (GoTypes.isInteger(left) && GoTypes.isInteger(right)) {
            return compareIntegers((Number) left, (Number) right) == 0;
        }
        String kind = GoTypes.kind(left);
        if (!kind.equals(GoTypes.kind(right))) {
            throw incompatible(left, right);
        }
        if (GoTypes.isNil(left) || GoTypes.isNil(right)) {
            return GoTypes.isNil(left) && GoTypes.isNil(right);
        }
        if (kind.equals("map") || kind.equals("slice")) {
            throw new BerthException("non-comparable type " + GoTypes.name(right) + "; use deepEqual");
        }
        return kind.equals("ptr") ? same(left, right) : deepEqual(left, right);
    }

    public static boolean less(@Nullable Object left, @Nullable Object right) {
        if (left instanceof String a && right instanceof String b) {
            return Utf8.compare(a, b) < 0;
        }
        if (left instanceof Double a && right instanceof Double b) {
            return a < b;
        }
        if (left instanceof Number a && right instanceof Number b && GoTypes.isInteger(a) && GoTypes.isInteger(b)) {
            return compareIntegers(a, b) < 0;
        }
        throw incompatible(left, right);
    }

    private static int compareIntegers(Number left, Number right) {
        boolean leftHuge = GoInteger.isUnsigned(left) && left.longValue() < 0;
        boolean rightHuge = GoInteger.isUnsigned(right) && right.longValue() < 0;
        return leftHuge == rightHuge
                ? Long.compare(left.longValue(), right.longValue())
                : Boolean.compare(leftHuge, rightHuge);
    }

    private static BerthException incompatible(@Nullable Object left, @Nullable Object right) {
        return new BerthException(
                "incompatible types for comparison: " + GoTypes.name(left) + " and " + GoTypes.name(right));
    }

    @SuppressWarnings("ReferenceEquality")
    public static boolean same(@Nullable Object left, @Nullable Object right) {
        return left == right;
    }

    /** {@code reflect.DeepEqual}: the types must be the same, too. */
    public static boolean deepEqual(@Nullable Object left, @Nullable Object right) {
        return left instanceof String ? left.equals(right) : deepEqual(left, right, new WalkGuard());
    }

    private static boolean deepEqual(@Nullable Object left, @Nullable Object right, WalkGuard descent) {
        if (left == null || right == null) {
            return left == null && right == null;
        }
        if (!GoTypes.name(left).equals(GoTypes.name(right)) || GoTypes.isNil(left) != GoTypes.isNil(right)) {
            return false;
        }
        if (left instanceof Double a && right instanceof Double b) {
            return a.doubleValue() == b.doubleValue();
        }
        if (same(left, right)) {
            return true;
        }
        if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
            return a.size() == b.size() && entriesEqual(a, b, descent);
        }
        List<?> a = GoTypes.list(left);
        List<?> b = GoTypes.list(right);
        if (a != null && b != null) {
            return a.size() == b.size() && elementsEqual(a, b, descent);
        }
        if (left instanceof HostObject one && right instanceof HostObject other) {
            return Objects.equals(one.text(), other.text()) && entriesEqual(one.fields(), other.fields(), descent);
        }
        return left.equals(right);
    }

    private static boolean entriesEqual(Map<?, ?> left, Map<?, ?> right, WalkGuard descent) {
        descent.enter(left.size());
        for (Map.Entry<?, ?> entry : left.entrySet()) {
            if (!right.containsKey(entry.getKey())
                    || !deepEqual(entry.getValue(), right.get(entry.getKey()), descent)) {
                return false;
            }
        }
        descent.leave();
        return true;
    }

    private static boolean elementsEqual(List<?> left, List<?> right, WalkGuard descent) {
        descent.enter(left.size());
        for (int i = 0; i < left.size(); i++) {
            if (!deepEqual(left.get(i), right.get(i), descent)) {
                return false;
            }
        }
        descent.leave();
        return true;
    }
}
