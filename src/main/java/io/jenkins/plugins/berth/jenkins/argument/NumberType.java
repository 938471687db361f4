package io.jenkins.plugins.berth.jenkins.argument;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.function.UnaryOperator;

/** A whole number in a range. A text with a variable stays a text until the build reads it. */
record NumberType(int least, int most) implements ArgumentType<Integer> {

    @Override
    public Control control() {
        return Control.TEXTBOX;
    }

    @Override
    public Integer fromScript(Object value) {
        if (!(value instanceof Number || value instanceof CharSequence)) {
            throw ArgumentType.mismatch(expected(), value);
        }
        String digits = value.toString().strip();
        long number = digits.matches("-?[0-9]{1,10}") ? Long.parseLong(digits) : Long.MIN_VALUE;
        if (number < least || number > most) {
            throw new BerthException("must be " + expected());
        }
        return (int) number;
    }

    @Override
    public Integer read(Object stored, UnaryOperator<String> expansion) {
        return (Integer) stored;
    }

    @Override
    public Integer readText(String text, UnaryOperator<String> expansion) {
        return fromScript(expansion.apply(text));
    }

    @Override
    public boolean takesNull() {
        return true;
    }

    private String expected() {
        return "a whole number "
                + (most == Integer.MAX_VALUE ? "of " + least + " or more" : "from " + least + " to " + most);
    }
}
