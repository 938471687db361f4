package io.jenkins.plugins.berth.engine.template;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every built-in function, by name. */
final class Builtins {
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

    record Entry(Builtin function, Signature signature) {}

    private Builtins() {}

    static @Nullable Entry find(String name) {
        return BY_NAME.get(name);
    }

    static Set<String> names() {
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
