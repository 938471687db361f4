package io.jenkins.plugins.berth.engine.template.internal.parse;

import io.jenkins.plugins.berth.engine.template.internal.eval.Conditional;
import io.jenkins.plugins.berth.engine.template.internal.eval.Definition;
import io.jenkins.plugins.berth.engine.template.internal.eval.FunctionCall;
import io.jenkins.plugins.berth.engine.template.internal.eval.ParsedTemplate;
import io.jenkins.plugins.berth.engine.template.internal.eval.Pipeline;
import io.jenkins.plugins.berth.engine.template.internal.eval.Range;
import io.jenkins.plugins.berth.engine.template.internal.eval.Statement;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Runes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses the block structure of a template. {@link PipelineParser} parses what is inside each action. */
public final class Parser {
    private final TemplateSource source;
    private final Scanner scanner;
    private final Set<String> replaced;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final List<FunctionCall> hostCalls = new ArrayList<>();
    private PipelineParser pipelines;
    private int rangeDepth;

    public Parser(TemplateSource source) {
        this(source, Set.of());
    }

    /** @param replaced the built-in functions whose names mean added ones */
    public Parser(TemplateSource source, Set<String> replaced) {
        this.replaced = replaced;
        this.source = source;
        this.scanner = new Scanner(source);
        this.pipelines = new PipelineParser(scanner, hostCalls, replaced, 0);
    }

    public ParsedTemplate parse() {
        List<Statement> body = statements();
        if (!scanner.atEnd()) {
            throw scanner.error("unexpected {{" + scanner.value() + "}}");
        }
        define(source.name, body, 0);
        return new ParsedTemplate(source.name, definitions, hostCalls);
    }

    /** Stops at the end of the text, or with the scanner on {@code end} or {@code else}. */
    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (true) {
            scanner.readText();
            if (scanner.start < scanner.end) {
                statements.add(new Statement.Text(scanner.start, scanner.value()));
            }
            if (scanner.atEnd()) {
                return statements;
            }
            if (!scanner.enterAction()) {
                continue;
            }
            if (scanner.atWord("end") || scanner.atWord("else")) {
                return statements;
            }
            if (scanner.atWord("define") && pipelines.depth() == 0) {
                int start = scanner.start;
                String name = templateName("define");
                endAction("define");
                definition(name, start);
            } else {
                statements.add(action());
            }
        }
    }

    private Statement action() {
        int start = scanner.start;
        if (scanner.atWord("if") || scanner.atWord("with")) {
            return conditional(scanner.value(), start);
        }
        if (scanner.atWord("range")) {
            return range(start);
        }
        if (scanner.atWord("template")) {
            String name = templateName("template");
            return new Statement.Include(
                    start, name, scanner.token == Token.END_OF_ACTION ? null : pipelines.action("template"));
        }
        if (scanner.atWord("block")) {
            String name = templateName("block");
            Statement call = new Statement.Include(start, name, pipelines.action("block"));
            definition(name, start);
            return call;
        }
        if (scanner.atWord("break") || scanner.atWord("continue")) {
            return jump(scanner.value(), start);
        }
        Pipeline pipeline = pipelines.action("command");
        return pipeline.binds() ? new Statement.Bind(pipeline) : new Statement.Print(pipeline);
    }

    /** An {@code else if} chain becomes one flat node, so its length costs no stack. */
    private Statement conditional(String keyword, int start) {
        int outer = pipelines.enter();
        List<Pipeline> conditions = new ArrayList<>();
        List<Statement> branches = new ArrayList<>();
        Statement otherwise = null;
        do {
            scanner.advance();
            conditions.add(pipelines.action(keyword));
            branches.add(branch(keyword, start));
            if (scanner.atWord("end")) {
                break;
            }
            scanner.advance();
            otherwise = scanner.atWord(keyword) ? null : otherwise(keyword, start);
        } while (otherwise == null);
        end();
        pipelines.leave(outer);
        return new Conditional(start, keyword.equals("with"), conditions, branches, otherwise);
    }

    private Statement range(int start) {
        int outer = pipelines.enter();
        scanner.advance();
        Pipeline source = pipelines.action("range");
        rangeDepth++;
        Statement body = branch("range", start);
        rangeDepth--;
        Statement otherwise = null;
        if (scanner.atWord("else")) {
            scanner.advance();
            otherwise = otherwise("range", start);
        }
        end();
        pipelines.leave(outer);
        return new Range(start, source, body, otherwise);
    }

    private Statement branch(String keyword, int start) {
        int mark = pipelines.scope.mark();
        Statement branch = Statement.of(closedStatements(keyword, start));
        pipelines.scope.unsetSince(mark);
        return branch;
    }

    private Statement otherwise(String keyword, int start) {
        endAction("else");
        Statement branch = branch(keyword, start);
        if (scanner.atWord("else")) {
            throw scanner.error("expected end; found {{else}}");
        }
        return branch;
    }

    private List<Statement> closedStatements(String keyword, int start) {
        List<Statement> statements = statements();
        if (scanner.atEnd()) {
            throw source.error(start, "unexpected EOF: this {{" + keyword + "}} has no {{end}}");
        }
        return statements;
    }

    private Statement jump(String keyword, int start) {
        scanner.advance();
        endAction(keyword);
        if (rangeDepth == 0) {
            throw source.error(start, "{{" + keyword + "}} outside {{range}}");
        }
        return new Statement.Jump(start, keyword.equals("break") ? Statement.Flow.BREAK : Statement.Flow.CONTINUE);
    }

    private String templateName(String keyword) {
        scanner.advance();
        if (scanner.token != Token.STRING) {
            throw scanner.unexpected(keyword + " clause");
        }
        String name = pipelines.string();
        scanner.advance();
        return name;
    }

    private void definition(String name, int start) {
        PipelineParser outer = pipelines;
        int outerRanges = rangeDepth;
        pipelines = new PipelineParser(scanner, hostCalls, replaced, outer.depth());
        pipelines.enter();
        rangeDepth = 0;
        List<Statement> body = closedStatements("define", start);
        if (scanner.atWord("else")) {
            throw scanner.error("unexpected {{else}} in define clause");
        }
        end();
        define(name, body, start);
        pipelines = outer;
        rangeDepth = outerRanges;
    }

    private void define(String name, List<Statement> body, int start) {
        boolean blank = true;
        for (int i = 0; blank && i < body.size(); i++) {
            blank = body.get(i) instanceof Statement.Text text
                    && Runes.trimSpace(text.text).isEmpty();
        }
        Definition earlier = definitions.get(name);
        if (earlier == null || earlier.isBlank()) {
            definitions.put(
                    name,
                    new Definition(
                            name, source, Statement.of(body), pipelines.scope.slots(), pipelines.deepest(), blank));
        } else if (!blank) {
            throw source.error(start, "multiple definition of template " + Quoting.quote(name));
        }
    }

    private void end() {
        scanner.advance();
        endAction("end");
    }

    private void endAction(String context) {
        if (scanner.token != Token.END_OF_ACTION) {
            throw scanner.unexpected(context);
        }
    }
}
