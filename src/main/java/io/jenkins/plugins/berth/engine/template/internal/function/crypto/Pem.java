package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import java.io.IOException;
import java.io.StringReader;
import java.util.Base64;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** PEM blocks, with line feeds on every system. */
final class Pem {
    private Pem() {}

    static String write(String type, byte[] content) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        return "-----BEGIN " + type + "-----\n" + body + "\n-----END " + type + "-----\n";
    }

    static PemObject read(String text) throws IOException {
        try (PemReader reader = new PemReader(new StringReader(text))) {
            PemObject block = reader.readPemObject();
            if (block == null) {
                throw new IOException("no PEM data in input");
            }
            return block;
        }
    }
}
