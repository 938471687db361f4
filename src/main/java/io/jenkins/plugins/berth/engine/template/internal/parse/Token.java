package io.jenkins.plugins.berth.engine.template.internal.parse;

/** The kinds of token inside an action. */
enum Token {
    IDENTIFIER,
    FIELD,
    VARIABLE,
    DOT,
    STRING,
    CHARACTER,
    NUMBER,
    PIPE,
    COMMA,
    ASSIGN,
    DECLARE,
    OPEN,
    CLOSE,
    END_OF_ACTION
}
