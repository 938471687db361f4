package io.jenkins.plugins.berth.engine.template.internal.value;

import org.jspecify.annotations.Nullable;

/** An integer that is neither an {@code Integer} (a small Go int) nor a {@code Long} (an int64). */
public class GoInteger extends Number {
    private static final long serialVersionUID = 1L;

    public final String type;
    public final long value;

    public GoInteger(String type, long value) {
        this.type = type;
        this.value = value;
    }

    /** Go's int has 64 bits. */
    public static Number ofInt(long value) {
        if (value == (int) value) {
            return (int) value;
        }
        return new GoInteger("int", value);
    }

    static GoInteger ofByte(byte value) {
        return new GoInteger("uint8", value & 0xff);
    }

    /** Another value of the same type. */
    public static Number like(Number model, long value) {
        if (model instanceof Long) {
            return value;
        }
        return model instanceof GoInteger typed && !typed.type.equals("int") ? typed.with(value) : ofInt(value);
    }

    public static boolean isUnsigned(Object value) {
        return value instanceof GoInteger typed && typed.type.startsWith("uint");
    }

    public GoInteger with(long other) {
        return new GoInteger(type, other);
    }

    /** What {@code kindOf} prints. */
    public String kind() {
        return type;
    }

    @Override
    public int intValue() {
        return (int) value;
    }

    @Override
    public long longValue() {
        return value;
    }

    @Override
    public float floatValue() {
        return (float) doubleValue();
    }

    @Override
    public double doubleValue() {
        return Double.parseDouble(toString());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof GoInteger that && type.equals(that.type) && value == that.value;
    }

    @Override
    public final int hashCode() {
        return Long.hashCode(value);
    }

    @Override
    public String toString() {
        return isUnsigned(this) ? Long.toUnsignedString(value) : Long.toString(value);
    }
}
