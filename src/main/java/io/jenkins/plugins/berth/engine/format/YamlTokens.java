package io.jenkins.plugins.berth.engine.format;

import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerException;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.Token;

/** SnakeYAML's scanner, made to accept what Helm accepts too: tabs between tokens, and two more escapes. */
final class YamlTokens implements Scanner {
    private final YamlText text;
    private final ScannerImpl scanner;
    private @Nullable Token next;
    private int flowDepth;

    private YamlTokens(YamlText text) {
        this.text = text;
        this.scanner = new ScannerImpl(text, new LoaderOptions());
    }

    static Parser parser(String text, String name) {
        return new ParserImpl(new YamlTokens(new YamlText(text, name)));
    }

    @Override
    public boolean checkToken(Token.ID... choices) {
        Token.ID id = peekToken().getTokenId();
        for (Token.ID choice : choices) {
            if (choice == id) {
                return true;
            }
        }
        return choices.length == 0;
    }

    @Override
    public Token peekToken() {
        if (next == null) {
            next = scan();
        }
        return next;
    }

    @Override
    public Token getToken() {
        Token token = peekToken();
        next = null;
        switch (token.getTokenId()) {
            case FlowMappingStart, FlowSequenceStart -> flowDepth++;
            case FlowMappingEnd, FlowSequenceEnd -> flowDepth--;
            default -> {}
        }
        return token;
    }

    @Override
    public void resetDocumentIndex() {
        scanner.resetDocumentIndex();
    }

    private Token scan() {
        int lastTab = -1;
        while (true) {
            try {
                scanner.peekToken();
                return scanner.getToken();
            } catch (ScannerException e) {
                boolean recovered;
                if (e.getProblem().startsWith("found character '\\t")) {
                    // The first retry hands out the tokens scanned ahead, which brings flowDepth up to date.
                    recovered = lastTab != text.getIndex() || skipSeparatingBlanks();
                    lastTab = text.getIndex();
                } else if ("while scanning a block scalar".equals(e.getContext())) {
                    recovered = text.respellHeader(e.getContextMark());
                } else {
                    recovered = e.getProblem().startsWith("found unknown escape")
                            && text.respellEscapes(e.getContextMark());
                }
                if (!recovered) {
                    throw e;
                }
            }
        }
    }

    private boolean skipSeparatingBlanks() {
        int blanks = 0;
        while (text.peek(blanks) == ' ' || text.peek(blanks) == '\t') {
            blanks++;
        }
        int following = text.peek(blanks);
        boolean endsLine = following == 0 || following == '#' || YamlText.isLineBreak(following);
        if (flowDepth == 0 && text.isInIndentation() && !(endsLine && text.getColumn() > 0)) {
            return false;
        }
        text.forward(blanks);
        return true;
    }
}
