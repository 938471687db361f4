package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.GoFloat;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.GoInteger;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import io.jenkins.plugins.berth.engine.template.internal.value.text.NumberText;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversion to numbers, arithmetic on int64 and on decimals, and sequences. */
public enum MathFunctions implements Builtin {
    INT("int(any)"),
    INT64("int64(any)"),
    FLOAT64("float64(any)"),
    ATOI("atoi(string)"),
    TO_DECIMAL("toDecimal(any)"),
    ADD("add(any...)"),
    ADD1("add1(any)"),
    SUB("sub(any, any)"),
    MUL("mul(any, any...)"),
    DIV("div(any, any)"),
    MOD("mod(any, any)"),
    MAX("max|biggest(any, any...)"),
    MIN("min(any, any...)"),
    ADDF("addf(any...)"),
    ADD1F("add1f(any)"),
    SUBF("subf(any, any...)"),
    MULF("mulf(any, any...)"),
    DIVF("divf(any, any...)"),
    MAXF("maxf(any, any...)"),
    MINF("minf(any, any...)"),
    FLOOR("floor(any)"),
    CEIL("ceil(any)"),
    ROUND("round(any, int, float...)"),
    UNTIL("until(int)"),
    UNTIL_STEP("untilStep(int, int, int)"),
    SEQ("seq(int...)");

    private static final int DIVISION_PLACES = 16;

    private final String declaration;

    MathFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        return switch (this) {
            case INT -> GoInteger.ofInt(NumberConversion.toInteger(call.value(0)));
            case INT64 -> NumberConversion.toInteger(call.value(0));
            case FLOAT64 ->
                call.value(0) instanceof Double same ? same : Double.valueOf(NumberConversion.toFloat(call.value(0)));
            case ATOI -> GoInteger.ofInt(NumberText.clampedInteger(call.string(0)));
            case TO_DECIMAL -> NumberConversion.orZero(NumberText.parseInteger(Printer.text(call.value(0)), 8));
            case ADD1 -> NumberConversion.toInteger(call.value(0)) + 1;
            case ADD, SUB, MUL, DIV, MOD, MAX, MIN -> foldIntegers(call);
            case ADD1F -> toFloat(decimal(call.value(0)).add(BigDecimal.ONE));
            case ADDF, SUBF, MULF, DIVF -> foldDecimals(call);
            case MAXF, MINF -> extreme(call);
            case FLOOR -> Math.floor(NumberConversion.toFloat(call.value(0)));
            case CEIL -> Math.ceil(NumberConversion.toFloat(call.value(0)));
            case ROUND -> round(call);
            case UNTIL -> steps(0, call.integer(0), call.integer(0) < 0 ? -1 : 1);
            case UNTIL_STEP -> steps(call.integer(0), call.integer(1), call.integer(2));
            case SEQ -> sequence(call);
        };
    }

    private long foldIntegers(Arguments call) {
        long result = call.count() == 0 ? 0 : NumberConversion.toInteger(call.value(0));
        for (int i = 1; i < call.count(); i++) {
            long operand = NumberConversion.toInteger(call.value(i));
            if (operand == 0 && (this == DIV || this == MOD)) {
                throw new BerthException("integer divide by zero");
            }
            result = switch (this) {
                case ADD -> result + operand;
                case SUB -> result - operand;
                case MUL -> result * operand;
                case DIV -> result / operand;
                case MOD -> result % operand;
                case MAX -> Math.max(result, operand);
                default -> Math.min(result, operand);
            };
        }
        return result;
    }

    /** Decimal arithmetic, so that {@code addf 0.1 0.2} is 0.3. */
    private double foldDecimals(Arguments call) {
        BigDecimal result = call.count() == 0 ? BigDecimal.ZERO : decimal(call.value(0));
        for (int i = 1; i < call.count(); i++) {
            BigDecimal operand = decimal(call.value(i));
            if (operand.signum() == 0 && this == DIVF) {
                throw new BerthException("decimal division by 0");
            }
            result = switch (this) {
                case ADDF -> result.add(operand);
                case SUBF -> result.subtract(operand);
                case MULF -> result.multiply(operand);
                default -> result.divide(operand, DIVISION_PLACES, RoundingMode.HALF_UP);
            };
        }
        return toFloat(result);
    }

    private static BigDecimal decimal(@Nullable Object value) {
        double number = NumberConversion.toFloat(value);
        if (!Double.isFinite(number)) {
            throw new BerthException("cannot create a decimal from " + GoFloat.shortest(number));
        }
        return new BigDecimal(GoFloat.shortest(number));
    }

    /** Through text, because {@code doubleValue} can be off by one digit in Java 17. */
    private static double toFloat(BigDecimal decimal) {
        return Double.parseDouble(decimal.toString());
    }

    private double extreme(Arguments call) {
        double result = NumberConversion.toFloat(call.value(0));
        for (int i = 1; i < call.count(); i++) {
            double operand = NumberConversion.toFloat(call.value(i));
            result = this == MAXF ? Math.max(result, operand) : Math.min(result, operand);
        }
        return result;
    }

    private static double round(Arguments call) {
        double threshold = call.count() > 2 ? (Double) call.present(2) : 0.5;
        double places = (double) call.integer(1);
        double scale = places < 0 ? 1 / Math.pow(10, -places) : Math.pow(10, places);
        double scaled = scale * NumberConversion.toFloat(call.value(0));
        return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
    }

    private static TypedList steps(long start, long stop, long step) {
        List<Number> numbers = new ArrayList<>();
        if (stop != start && Long.signum(step) == Long.compare(stop, start)) {
            BigInteger span =
                    BigInteger.valueOf(stop).subtract(BigInteger.valueOf(start)).abs();
            BigInteger further = span.subtract(BigInteger.ONE)
                    .divide(BigInteger.valueOf(step).abs());
            int count = RenderBudget.allowElements(further.doubleValue() + 1);
            for (int i = 0; i < count; i++) {
                numbers.add(GoInteger.ofInt(start + i * step));
            }
        }
        return new TypedList("int", numbers);
    }

    private static String sequence(Arguments call) {
        if (call.count() == 0 || call.count() > 3) {
            return "";
        }
        long first = call.count() == 1 ? 1 : call.integer(0);
        long last = call.integer(call.count() - 1);
        int direction = last < first ? -1 : 1;
        String list = Printer.text(steps(first, last + direction, call.count() == 3 ? call.integer(1) : direction));
        return list.substring(1, list.length() - 1);
    }
}
