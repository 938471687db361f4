package io.jenkins.plugins.berth.engine.template;

/** A template's text. Nodes keep offsets into it; lines and columns are worked out only for a message. */
final class Source {
    final String name;
    final String text;

    Source(String name, String text) {
        this.name = name;
        this.text = text;
    }

    String location(int offset) {
        int line = 1;
        int lineStart = 0;
        for (int i = text.indexOf('\n'); i >= 0 && i < offset; i = text.indexOf('\n', i + 1)) {
            line++;
            lineStart = i + 1;
        }
        return name + ':' + line + ':' + (text.codePointCount(lineStart, Math.min(offset, text.length())) + 1);
    }

    TemplateException error(int offset, String reason) {
        return new TemplateException(location(offset), reason);
    }
}
