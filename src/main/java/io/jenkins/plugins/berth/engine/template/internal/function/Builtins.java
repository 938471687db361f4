package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.eval.Signature;
import io.jenkins.plugins.berth.engine.template.internal.function.crypto.CryptoFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.text.EncodingFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.text.PathFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.text.RegexFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.text.StringFunctions;
import io.jenkins.plugins.berth.engine.template.internal.function.text.WordFunctions;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every built-in function, by name. */
public final class Builtins {
    private static final Map<String, Entry> BY_NAME = index(
            LanguageFunctions.values(),
            DefaultFunctions.values(),
            StringFunctions.values(),
            WordFunctions.values(),
            ListFunctions.values(),
            DictFunctions.values(),
            MathFunctions.values(),
            RegexFunctions.values(),
            FormatFunctions.values(),
            EncodingFunctions.values(),
            TypeFunctions.values(),
            PathFunctions.values(),
            DateFunctions.values(),
            VersionFunctions.values(),
            RandomFunctions.values(),
            CryptoFunctions.values());

    public record Entry(Builtin function, Signature signature) {}

    private Builtins() {}

    public static @Nullable Entry find(String name) {
        return BY_NAME.get(name);
    }

    public static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    private static Map<String, Entry> index(Builtin[]... subjects) {
        Map<String, Entry> byName = new HashMap<>(512);
        Map<String, Signature> signatures = new HashMap<>();
        for (Builtin[] subject : subjects) {
            for (Builtin function : subject) {
                String declaration = function.declaration();
                int open = declaration.indexOf('(');
                String parameters = declaration.substring(open + 1, declaration.length() - 1);
                Signature signature = signatures.get(parameters);
                if (signature == null) {
                    signature = Signature.parse(parameters);
                    signatures.put(parameters, signature);
                }
                for (String name : declaration.substring(0, open).split("\\|", -1)) {
                    byName.put(name, new Entry(function, signature));
                }
            }
        }
        return byName;
    }
}
