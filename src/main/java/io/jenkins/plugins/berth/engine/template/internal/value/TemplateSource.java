package io.jenkins.plugins.berth.engine.template.internal.value;

/** A template's text. Nodes keep offsets into it; lines and columns are worked out only for a message. */
public final class TemplateSource {
    public final String name;
    public final String text;

    public TemplateSource(String name, String text) {
        this.name = name;
        this.text = text;
    }

    public String location(int offset) {
        int line = 1;
        int lineStart = 0;
        for (int i = text.indexOf('\n'); i >= 0 && i < offset; i = text.indexOf('\n', i + 1)) {
            line++;
            lineStart = i + 1;
        }
        return name + ':' + line + ':' + (text.codePointCount(lineStart, Math.min(offset, text.length())) + 1);
    }

    public TemplateException error(int offset, String reason) {
        return new TemplateException(location(offset), reason);
    }
}
