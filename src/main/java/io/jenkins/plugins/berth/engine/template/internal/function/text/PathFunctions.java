package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Runes;
import java.util.ArrayList;
import java.util.List;

/** Paths and URLs, as text only. The {@code os} forms use slashes on every system, so a chart renders alike on all. */
public enum PathFunctions implements Builtin {
    BASE("base|osBase(string)"),
    DIR("dir|osDir(string)"),
    CLEAN("clean|osClean(string)"),
    EXT("ext|osExt(string)"),
    IS_ABS("isAbs|osIsAbs(string)"),
    URL_PARSE("urlParse(string)"),
    URL_JOIN("urlJoin(map)"),
    GET_HOST_BY_NAME("getHostByName(string)");

    private final String declaration;

    PathFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        return switch (this) {
            case BASE -> base(call.string(0));
            case DIR -> clean(call.string(0).substring(0, call.string(0).lastIndexOf('/') + 1));
            case CLEAN -> clean(call.string(0));
            case EXT -> extension(call.string(0));
            case IS_ABS -> call.string(0).startsWith("/");
            case URL_PARSE -> GoUrls.parse(call.string(0));
            case URL_JOIN -> GoUrls.join(call.map(0));
            case GET_HOST_BY_NAME -> ""; // Helm's answer without --enable-dns: templates never reach the network.
        };
    }

    private static String base(String path) {
        String trimmed = Runes.trim(path, "/");
        if (trimmed.isEmpty()) {
            return path.isEmpty() ? "." : "/";
        }
        return trimmed.substring(trimmed.lastIndexOf('/') + 1);
    }

    private static String clean(String path) {
        boolean rooted = path.startsWith("/");
        List<String> kept = new ArrayList<>();
        for (String part : Runes.split(path, "/", -1)) {
            boolean up = part.equals("..");
            if (up && !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
                kept.remove(kept.size() - 1);
            } else if (!part.isEmpty() && !part.equals(".") && !(up && rooted)) {
                kept.add(part);
            }
        }
        return rooted ? "/" + String.join("/", kept) : kept.isEmpty() ? "." : String.join("/", kept);
    }

    private static String extension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot) : "";
    }
}
