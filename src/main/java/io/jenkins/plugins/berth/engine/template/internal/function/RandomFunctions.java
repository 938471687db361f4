package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.GoInteger;
import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Runes;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** Random strings and numbers, all from a secure source. */
public enum RandomFunctions implements Builtin {
    ALPHA_NUM("randAlphaNum(int)"),
    ALPHA("randAlpha(int)"),
    NUMERIC("randNumeric(int)"),
    ASCII("randAscii(int)"),
    BYTES("randBytes(int)"),
    INT("randInt(int, int)"),
    SHUFFLE("shuffle(string)"),
    UUID_V4("uuidv4()");

    private final String declaration;

    RandomFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public Object call(Arguments call) {
        SecureRandom random = call.evaluation().random();
        return switch (this) {
            case ALPHA_NUM, ALPHA, NUMERIC, ASCII -> characters(call.integer(0), random, call.budget());
            case BYTES -> {
                if (call.integer(0) < 0) {
                    throw new BerthException("negative length");
                }
                call.budget().allowText(call.integer(0) * 4.0 / 3);
                yield Base64.getEncoder().encodeToString(bytes((int) call.integer(0), random));
            }
            case INT -> {
                if (call.integer(1) <= call.integer(0)) {
                    throw new BerthException("the upper bound must be above the lower");
                }
                yield GoInteger.ofInt(random.nextLong(call.integer(0), call.integer(1)));
            }
            case SHUFFLE -> {
                List<String> characters = Runes.split(call.string(0), "", -1);
                Collections.shuffle(characters, random);
                yield String.join("", characters);
            }
            case UUID_V4 ->
                new UUID((random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
                        .toString();
        };
    }

    private String characters(long count, SecureRandom random, RenderBudget budget) {
        budget.allowText((double) count);
        StringBuilder out = new StringBuilder();
        while (out.length() < count) {
            budget.tick();
            for (byte candidate : bytes(64, random)) {
                if (out.length() < count && admits(candidate & 0x7f)) {
                    out.append((char) (candidate & 0x7f));
                }
            }
        }
        return out.toString();
    }

    private boolean admits(int c) {
        return switch (this) {
            case ALPHA_NUM -> Character.isLetterOrDigit(c);
            case ALPHA -> Character.isLetter(c);
            case NUMERIC -> Character.isDigit(c);
            default -> Quoting.isPrintable(c);
        };
    }

    public static byte[] bytes(int count, SecureRandom random) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
