package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.HostObject;
import io.jenkins.plugins.berth.engine.template.internal.value.NoValue;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node that writes text or steers what is written. */
public abstract class Statement {
    public enum Flow {
        NEXT,
        BREAK,
        CONTINUE
    }

    final int start;

    Statement(int start) {
        this.start = start;
    }

    abstract Flow execute(Frame frame, @Nullable Object dot);

    public static Statement of(List<Statement> statements) {
        return statements.size() == 1 ? statements.get(0) : new Sequence(statements.toArray(new Statement[0]));
    }

    private static final class Sequence extends Statement {
        private final Statement[] statements;

        Sequence(Statement[] statements) {
            super(0);
            this.statements = statements;
        }

        @Override
        Flow execute(Frame frame, @Nullable Object dot) {
            for (Statement statement : statements) {
                Flow flow = statement.execute(frame, dot);
                if (flow != Flow.NEXT) {
                    return flow;
                }
            }
            return Flow.NEXT;
        }
    }

    public static final class Text extends Statement {
        public final String text;

        public Text(int start, String text) {
            super(start);
            this.text = text;
        }

        @Override
        Flow execute(Frame frame, @Nullable Object dot) {
            frame.write(start, text);
            return Flow.NEXT;
        }
    }

    public static final class Print extends Statement {
        private final Pipeline pipeline;

        public Print(Pipeline pipeline) {
            super(pipeline.start);
            this.pipeline = pipeline;
        }

        @Override
        Flow execute(Frame frame, @Nullable Object dot) {
            Object value = pipeline.evaluate(frame, dot);
            frame.write(start, value instanceof String text ? text : text(frame, value));
            return Flow.NEXT;
        }

        private String text(Frame frame, Object value) {
            try {
                String own = value instanceof HostObject host ? host.textOfAction() : null;
                if (own != null) {
                    return own;
                }
                String text = value == NoValue.INSTANCE ? "<no value>" : Printer.text(value);
                frame.evaluation.exponents.note(value, text, frame.source, start);
                return text;
            } catch (BerthException failure) {
                throw frame.locate(start, failure, "");
            }
        }
    }

    /** An action that only sets a variable. */
    public static final class Bind extends Statement {
        private final Pipeline pipeline;

        public Bind(Pipeline pipeline) {
            super(pipeline.start);
            this.pipeline = pipeline;
        }

        @Override
        Flow execute(Frame frame, @Nullable Object dot) {
            pipeline.evaluate(frame, dot);
            return Flow.NEXT;
        }
    }

    public static final class Jump extends Statement {
        private final Flow flow;

        public Jump(int start, Flow flow) {
            super(start);
            this.flow = flow;
        }

        @Override
        Flow execute(Frame frame, @Nullable Object dot) {
            return flow;
        }
    }

    /** {@code template} and {@code block}. */
    public static final class Include extends Statement {
        private final String name;
        private final @Nullable Pipeline argument;

        public Include(int start, String name, @Nullable Pipeline argument) {
            super(start);
            this.name = name;
            this.argument = argument;
        }

        @Override
        Flow execute(Frame frame, @Nullable Object dot) {
            Object data = argument == null ? NoValue.INSTANCE : argument.evaluate(frame, dot);
            try {
                frame.evaluation.run(Evaluation.definition(frame.templates, name), frame.templates, data, frame.out);
            } catch (BerthException failure) {
                throw frame.locate(start, failure, "");
            }
            return Flow.NEXT;
        }
    }
}
