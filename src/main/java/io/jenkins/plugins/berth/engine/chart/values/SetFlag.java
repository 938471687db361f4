package io.jenkins.plugins.berth.engine.chart.values;

/** The flags that set single values, in the order in which Helm applies them whatever their order on the line. */
enum SetFlag {
    JSON("--set-json"),
    TYPED("--set"),
    STRING("--set-string"),
    FILE("--set-file"),
    LITERAL("--set-literal");

    private final String spelling;

    SetFlag(String spelling) {
        this.spelling = spelling;
    }

    String spelling() {
        return spelling;
    }
}
