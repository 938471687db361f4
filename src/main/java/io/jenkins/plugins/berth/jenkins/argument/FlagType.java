package io.jenkins.plugins.berth.jenkins.argument;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.function.UnaryOperator;

/** True or false. Jenkins by itself would read {@code dryRun: 'yes'} as false. */
record FlagType() implements ArgumentType<Boolean> {

    @Override
    public Control control() {
        return Control.CHECKBOX;
    }

    @Override
    public Object fromScript(Object value) {
        if (value instanceof Boolean || value instanceof CharSequence) {
            String text = value.toString().strip();
            if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
                return Boolean.valueOf(text);
            }
        }
        throw new BerthException("must be true or false");
    }

    @Override
    public Boolean read(Object stored, UnaryOperator<String> expansion) {
        return (Boolean) stored;
    }

    @Override
    public Object nothing() {
        return false;
    }
}
