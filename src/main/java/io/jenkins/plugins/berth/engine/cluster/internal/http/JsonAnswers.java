package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.format.Json;
import java.util.Map;

/** Reads JSON that may hold secrets, so a failure to read it says nothing of its content. */
public final class JsonAnswers {
    public static final class MalformedException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private JsonAnswers() {}

    public static Map<String, Object> read(byte[] json) {
        try {
            return Json.readMap(new String(json, UTF_8), "answer");
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            throw new MalformedException();
        }
    }
}
