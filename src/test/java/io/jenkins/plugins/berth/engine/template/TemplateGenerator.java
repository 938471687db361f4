package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.function.Builtins;
import io.jenkins.plugins.berth.engine.template.internal.function.ListFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.MathFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes up templates from every construct and every function whose result is not random. */
final class TemplateGenerator {
    /** Their results are random or slow; {@code keys} and {@code values} come in a random order. */
    private static final String UNREPEATABLE = "now|ago|keys|values|shuffle|uuidv4|rand.*|gen.*|bcrypt|htpasswd"
            + "|encryptAES|decryptAES|derivePassword|buildCustomCert";

    /** The words of parse errors, which these return, are our own. */
    private static final String PARSERS = "from(Yaml|Json|Toml).*";

    private static final List<String> FUNCTIONS = Builtins.names().stream()
            .filter(name -> !name.matches(UNREPEATABLE))
            .sorted()
            .toList();

    private final Random random;
    private final Atoms atoms;
    private final List<String> variables = new ArrayList<>();
    private int definitions;

    TemplateGenerator(long seed) {
        random = new Random(seed);
        atoms = new Atoms(random);
    }

    /** Shows the type, the text and the JSON of one call's result. */
    List<String> calls(int perFunction) {
        List<String> templates = new ArrayList<>();
        variables.clear();
        for (String function : FUNCTIONS) {
            for (int i = 0; i < perFunction * (function.equals("printf") ? 20 : 1); i++) {
                templates.add("{{ $r := " + call(function, 1) + " }}{{ typeOf $r }} {{ $r }} {{ toJson $r }}");
            }
        }
        return templates;
    }

    String program() {
        variables.clear();
        return block(3, 0);
    }

    private String block(int depth, int loops) {
        int mark = variables.size();
        StringBuilder out = new StringBuilder();
        for (int i = random.nextInt(3); i >= 0; i--) {
            out.append(atoms.oneOf("", "", "x", " a ", "\n  ", "\r\n", "-", "}} "))
                    .append(statement(depth, loops));
        }
        variables.subList(mark, variables.size()).clear();
        return out + atoms.oneOf("", " ", "y\n");
    }

    private String statement(int depth, int loops) {
        return switch (random.nextInt(depth == 0 ? 6 : 12)) {
            case 0 -> action(declare(":= " + any(1)));
            case 1 -> variables.isEmpty() ? "{{/* a\ncomment */}}" : action(atoms.oneOf(variables) + " = " + any(1));
            case 2 ->
                loops == 0
                        ? "{{- /* c */ -}}"
                        : action("if " + any(0)) + action(atoms.oneOf("break", "continue")) + "{{end}}";
            case 6, 7 -> conditional("if", depth, loops);
            case 8 -> conditional("with", depth, loops);
            case 9, 10 -> range(depth, loops);
            case 11 -> definition(depth);
            default -> action(any(1));
        };
    }

    private String declare(String rest) {
        variables.add(atoms.oneOf("$a", "$b", "$c"));
        return variables.get(variables.size() - 1) + " " + rest;
    }

    private String conditional(String keyword, int depth, int loops) {
        int mark = variables.size();
        String out = action(keyword + " " + (random.nextInt(4) == 0 ? declare(":= " + any(1)) : any(1)));
        out += block(depth - 1, loops);
        if (random.nextInt(3) == 0) {
            out += action("else " + keyword + " " + any(1)) + block(depth - 1, loops);
        }
        return close(out, mark, depth, loops);
    }

    private String range(int depth, int loops) {
        int mark = variables.size();
        String source = atoms.oneOf(atoms.list(), atoms.map(), atoms.oneOf("3", "0", "(int64 2)", "$.nope"));
        String head =
                switch (random.nextInt(3)) {
                    case 0 -> source;
                    case 1 -> declare(":= " + source);
                    default -> declare(", ") + declare(":= " + source);
                };
        return close(action("range " + head) + block(depth - 1, loops + 1), mark, depth, loops);
    }

    private String close(String opening, int mark, int depth, int loops) {
        String otherwise = random.nextBoolean() ? action("else") + block(depth - 1, loops) : "";
        variables.subList(mark, variables.size()).clear();
        return opening + otherwise + action("end");
    }

    private String definition(int depth) {
        String name = "\"d" + definitions++ + "\" ";
        List<String> outer = List.copyOf(variables);
        variables.clear();
        String body = block(depth - 1, 0);
        variables.addAll(outer);
        return action("block " + name + "$")
                + body
                + action("end")
                + action(atoms.oneOf(
                        "template " + name + "$", "include " + name + "$ | trim", "template " + name + "$.m"));
    }

    private String action(String content) {
        return atoms.oneOf("{{", "{{ ", "{{- ", "{{-\n") + content + atoms.oneOf("}}", " }}", " -}}", "  -}}");
    }

    private String any(int depth) {
        return switch (random.nextInt(depth == 0 ? 7 : 12)) {
            case 0 -> variables.isEmpty() ? atoms.string() : atoms.oneOf(variables);
            case 1 -> atoms.list();
            case 2 -> atoms.map();
            case 3 -> atoms.string();
            case 4 -> atoms.number();
            case 5, 6 -> atoms.oneOf("true", "false", "$.t", "$.no", "$.null", "$.nope", "($.nope).x", "$.m.h", ".");
            case 7 -> "(" + atoms.oneOf("and ", "or ") + any(depth - 1) + " " + any(depth - 1) + " " + any(0) + ")";
            default -> {
                String function = atoms.oneOf(FUNCTIONS);
                yield function.matches("(?i).*(set|merge).*") ? atoms.map() : "(" + call(function, depth - 1) + ")";
            }
        };
    }

    private String call(String function, int depth) {
        List<String> arguments = new ArrayList<>(atoms.fittingArguments(function));
        if (arguments.isEmpty()) {
            String declaration = Builtins.find(function).function().declaration();
            for (String type : declaration.replaceAll(".*\\(|\\)| ", "").split(",", -1)) {
                for (int n = type.isEmpty() ? 0 : type.endsWith("...") ? random.nextInt(3) : 1; n > 0; n--) {
                    arguments.add(argument(function, type.replace("...", ""), depth));
                }
            }
        }
        if (function.matches(PARSERS) || arguments.isEmpty() || random.nextInt(3) > 0) {
            return function + " " + String.join(" ", arguments);
        }
        return arguments.remove(arguments.size() - 1) + " | " + function + " " + String.join(" ", arguments);
    }

    private String argument(String function, String type, int depth) {
        Builtin subject = Builtins.find(function).function();
        if (random.nextInt(25) == 0 && !(subject instanceof MathFunctions) && !type.equals("int")) {
            return any(0);
        }
        return switch (type) {
            case "string" -> atoms.string();
            case "int" -> atoms.smallInteger();
            case "float" -> atoms.oneOf("0.5", "0.2", "1", "$.f");
            case "bool" -> atoms.oneOf("true", "false", "$.t", "$.no");
            case "map" -> atoms.map();
            case "time" -> atoms.time();
            default -> {
                if (subject instanceof ListFunctions && random.nextInt(8) > 0) {
                    yield atoms.list();
                }
                yield subject instanceof MathFunctions && random.nextInt(8) > 0 ? atoms.number() : any(depth);
            }
        };
    }
}
