package io.jenkins.plugins.berth.engine.template.internal.parse;

import io.jenkins.plugins.berth.engine.template.internal.eval.AndOr;
import io.jenkins.plugins.berth.engine.template.internal.eval.Expression;
import io.jenkins.plugins.berth.engine.template.internal.eval.FieldChain;
import io.jenkins.plugins.berth.engine.template.internal.eval.FunctionCall;
import io.jenkins.plugins.berth.engine.template.internal.eval.Literal;
import io.jenkins.plugins.berth.engine.template.internal.eval.NumberLiteral;
import io.jenkins.plugins.berth.engine.template.internal.eval.Pipeline;
import io.jenkins.plugins.berth.engine.template.internal.eval.VariableScope;
import io.jenkins.plugins.berth.engine.template.internal.function.Builtins;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses the pipelines of one definition, and keeps track of its variables and nesting. */
final class PipelineParser {
    static final int MAX_NESTING = 200;
    private static final int[] NO_SLOTS = {};

    final VariableScope scope = new VariableScope();

    private final Scanner scanner;
    private final List<FunctionCall> hostCalls;
    private final Set<String> replaced;
    private int depth;
    private int deepest;

    PipelineParser(Scanner scanner, List<FunctionCall> hostCalls, Set<String> replaced, int depth) {
        this.replaced = replaced;
        this.scanner = scanner;
        this.hostCalls = hostCalls;
        this.depth = depth;
    }

    /** Opens a block or parenthesis. The result is for {@link #leave}. */
    int enter() {
        if (++depth > MAX_NESTING) {
            throw scanner.error("blocks and parentheses nest deeper than the limit of " + MAX_NESTING);
        }
        deepest = Math.max(deepest, depth);
        return scope.mark();
    }

    void leave(int mark) {
        depth--;
        scope.forgetSince(mark);
    }

    int depth() {
        return depth;
    }

    int deepest() {
        return deepest;
    }

    /** A pipeline that fills the rest of its action. */
    Pipeline action(String context) {
        Pipeline pipeline = pipeline(context);
        if (scanner.token != Token.END_OF_ACTION) {
            throw scanner.error("unexpected right paren");
        }
        return pipeline;
    }

    private Pipeline pipeline(String context) {
        int start = scanner.start;
        if (!scanner.atBinding()) {
            return new Pipeline(start, stages(context), NO_SLOTS);
        }
        List<String> names = boundNames(context);
        boolean declares = scanner.token == Token.DECLARE;
        scanner.advance();
        int[] slots = new int[names.size()];
        for (int i = 0; i < slots.length; i++) {
            int existing = scope.resolve(names.get(i));
            if (declares) {
                slots[i] = scope.mention(names.get(i));
            } else if (existing == VariableScope.UNKNOWN) {
                scope.mention(names.get(i));
                slots[i] = VariableScope.UNSET;
            } else {
                slots[i] = existing;
            }
        }
        Expression[] stages = stages(context);
        for (int i = 0; declares && i < slots.length; i++) {
            scope.enliven(slots[i]);
        }
        return new Pipeline(start, stages, slots);
    }

    private List<String> boundNames(String context) {
        List<String> names = new ArrayList<>(2);
        while (true) {
            names.add(scanner.value());
            scanner.advance();
            if (scanner.token != Token.COMMA) {
                return names;
            }
            if (!context.equals("range") || names.size() > 1) {
                throw scanner.error("too many declarations in " + context);
            }
            scanner.advance();
            if (!scanner.atBinding()) {
                throw scanner.error("range can only initialize variables");
            }
        }
    }

    private Expression[] stages(String context) {
        List<Expression> stages = new ArrayList<>(3);
        while (!atPipelineEnd()) {
            stages.add(command(stages.size()));
            if (scanner.token == Token.PIPE) {
                scanner.advance();
            }
        }
        if (stages.isEmpty()) {
            throw scanner.error("missing value for " + context);
        }
        return stages.toArray(Expression.NONE);
    }

    private boolean atPipelineEnd() {
        return scanner.token == Token.END_OF_ACTION || scanner.token == Token.CLOSE;
    }

    private Expression command(int stage) {
        Expression head = operand();
        if (stage > 0 && (head instanceof Literal || head instanceof Expression.Dot)) {
            throw scanner.source.error(head.start, "non executable command in pipeline stage " + (stage + 1));
        }
        List<Expression> arguments = new ArrayList<>();
        while (!atPipelineEnd() && scanner.token != Token.PIPE) {
            if (!scanner.afterSpace) {
                throw scanner.unexpected("operand");
            }
            arguments.add(operand());
        }
        if (head instanceof Literal literal && literal.isNil()) {
            return new Expression.Failing(head.start, "nil is not a command");
        }
        return arguments.isEmpty() ? head : head.withArguments(arguments.toArray(Expression.NONE));
    }

    private Expression operand() {
        int start = scanner.start;
        if (scanner.token == Token.FIELD) {
            return fields(new Expression.Dot(start));
        }
        Expression term = term(start);
        scanner.advance();
        if (scanner.token != Token.FIELD || scanner.afterSpace) {
            return term;
        }
        if (term instanceof Literal || term instanceof Expression.Dot) {
            throw scanner.error("unexpected . after a constant or dot");
        }
        return fields(term);
    }

    private Expression fields(Expression receiver) {
        List<String> names = new ArrayList<>(4);
        do {
            names.add(scanner.source.text.substring(scanner.start + 1, scanner.end));
            scanner.advance();
        } while (scanner.token == Token.FIELD && !scanner.afterSpace);
        return new FieldChain(receiver, names.toArray(new String[0]), Expression.NONE);
    }

    /** Leaves the scanner on the term's last token. */
    private Expression term(int start) {
        return switch (scanner.token) {
            case DOT -> new Expression.Dot(start);
            case STRING -> new Literal(start, string());
            case NUMBER -> new Literal(start, number());
            case CHARACTER -> new Literal(start, character());
            case VARIABLE -> variable(start, scanner.value());
            case IDENTIFIER -> identifier(start, scanner.value());
            case OPEN -> parenthesised(start);
            default -> throw scanner.unexpected("command");
        };
    }

    String string() {
        String value = Quoting.unquote(scanner.source.text, scanner.start, scanner.end);
        if (value == null) {
            throw scanner.error("invalid syntax: unknown escape sequence in quotes");
        }
        return value;
    }

    private NumberLiteral number() {
        NumberLiteral number = NumberLiteral.parse(scanner.value());
        if (number == null) {
            throw scanner.error("bad number syntax: " + Quoting.quote(scanner.value()));
        }
        return number;
    }

    private NumberLiteral character() {
        String value = string();
        if (value.codePointCount(0, value.length()) != 1) {
            throw scanner.error("malformed character constant: " + scanner.value());
        }
        int rune = value.codePointAt(0);
        return NumberLiteral.of(ByteStrings.isRawByte(rune) ? rune & 0xff : rune);
    }

    private Expression variable(int start, String name) {
        int slot = scope.resolve(name);
        if (slot == VariableScope.UNKNOWN) {
            throw scanner.error("undefined variable \"" + name + "\"");
        }
        return slot == VariableScope.UNSET
                ? new Expression.Failing(start, "undefined variable: " + name)
                : new Expression.Variable(start, slot);
    }

    private Expression identifier(int start, String name) {
        return switch (name) {
            case "true" -> new Literal(start, true);
            case "false" -> new Literal(start, false);
            case "nil" -> new Literal(start, null);
            case "and", "or" -> new AndOr(start, name, Expression.NONE);
            case "block", "break", "continue", "define", "else", "end", "if", "range", "template", "with" ->
                throw scanner.unexpected("command");
            default -> {
                Builtins.Entry builtin = replaced.contains(name) ? null : Builtins.find(name);
                FunctionCall call = new FunctionCall(scanner.source, start, name, builtin, Expression.NONE);
                if (builtin == null) {
                    hostCalls.add(call);
                }
                yield call;
            }
        };
    }

    private Expression parenthesised(int start) {
        enter();
        scanner.advance();
        Pipeline pipeline = pipeline("parenthesized pipeline");
        if (scanner.token != Token.CLOSE) {
            throw scanner.source.error(start, "unclosed left paren");
        }
        depth--;
        return pipeline;
    }
}
