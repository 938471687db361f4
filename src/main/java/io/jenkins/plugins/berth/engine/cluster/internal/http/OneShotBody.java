package io.jenkins.plugins.berth.engine.cluster.internal.http;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;

/**
 * A request's body that can be sent only once. OkHttp, which Jenkins has, would otherwise repeat a write by itself after
 * a lost connection, unseen by the fence and by whoever must find out whether the first one landed.
 */
final class OneShotBody extends FilterInputStream {
    private volatile boolean sent;

    OneShotBody(byte[] content) {
        super(new ByteArrayInputStream(content));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (sent) {
            throw new IOException("no answer to a write");
        }
        return super.read(buffer, offset, length);
    }

    @Override
    public void close() {
        sent = true;
    }
}
