package io.jenkins.plugins.berth.engine.format;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerException;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.KeyToken;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;

/** SnakeYAML's scanner, made to read as Helm does where the two disagree on tabs, colons, comments and escapes. */
final class YamlTokens implements Scanner {
    private final YamlText text;
    private final ScannerImpl scanner;
    private final Deque<Integer> blockColumns = new ArrayDeque<>();
    private @Nullable Token next;
    private @Nullable Token afterNext;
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
            next = read();
        }
        return next;
    }

    @Override
    public Token getToken() {
        Token token = peekToken();
        next = afterNext;
        afterNext = null;
        switch (token.getTokenId()) {
            case FlowMappingStart, FlowSequenceStart -> flowDepth++;
            case FlowMappingEnd, FlowSequenceEnd -> flowDepth--;
            case BlockMappingStart, BlockSequenceStart ->
                blockColumns.push(token.getStartMark().getColumn());
            case BlockEnd -> blockColumns.pop();
            default -> {}
        }
        return token;
    }

    @Override
    public void resetDocumentIndex() {
        scanner.resetDocumentIndex();
    }

    private Token read() {
        Token token = scanWhole();
        if (flowDepth == 0) {
            return token;
        }
        Token subject = token instanceof KeyToken ? scanWhole() : token;
        // Inside brackets Helm takes a colon for text unless white space follows it: [a:] holds the string "a:".
        if (subject instanceof ScalarToken word && word.getPlain() && text.hasColonBeforeBracket(word.getEndMark())) {
            return new ScalarToken(word.getValue() + ':', word.getStartMark(), scan().getEndMark(), true);
        }
        afterNext = token instanceof KeyToken ? subject : null;
        return token;
    }

    /** SnakeYAML ends an unquoted value at a tab in the indentation of its next line, where Helm reads on. */
    private Token scanWhole() {
        Token token = scan();
        boolean cutShort = text.peek() == '\t'
                && token instanceof ScalarToken word
                && word.getPlain()
                && text.respellContinuation(word.getStartMark(), word.getEndMark(), blockColumn());
        return cutShort ? scan() : token;
    }

    private int blockColumn() {
        return blockColumns.isEmpty() ? 0 : blockColumns.element();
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
