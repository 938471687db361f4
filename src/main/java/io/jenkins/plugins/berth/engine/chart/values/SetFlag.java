package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.UserOption;

/** The flags that set single values, in the order in which Helm applies them whatever their order on the line. */
enum SetFlag {
    JSON(UserOption.SET_JSON),
    TYPED(UserOption.SET),
    STRING(UserOption.SET_STRING),
    FILE(UserOption.SET_FILE),
    LITERAL(UserOption.SET_LITERAL);

    private final UserOption option;

    SetFlag(UserOption option) {
        this.option = option;
    }

    String nameIn(Face face) {
        return option.nameIn(face);
    }
}
