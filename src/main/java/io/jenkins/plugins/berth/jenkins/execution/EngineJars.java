package io.jenkins.plugins.berth.jenkins.execution;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.github.difflib.DiffUtils;
import com.networknt.schema.JsonSchema;
import hudson.remoting.Channel;
import hudson.remoting.Which;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import kotlin.Unit;
import okhttp3.OkHttpClient;
import okio.Buffer;
import org.yaml.snakeyaml.Yaml;

/** The jars that nearly every operation needs. Sent ahead, they spare an agent a round trip for each class. */
final class EngineJars {
    /**
     * All of these end up in the plugin's class loader on the agent. So a library is listed whole or not at all: a jar
     * that is left out would be linked to another copy of those that are in.
     */
    private static final List<Class<?>> ONE_CLASS_OF_EACH = List.of(
            EngineJars.class,
            Yaml.class,
            com.google.re2j.Pattern.class,
            DiffUtils.class,
            Unit.class,
            Buffer.class,
            OkHttpClient.class,
            JsonFactory.class,
            JsonProperty.class,
            JsonNode.class,
            JavaTimeModule.class,
            TomlFactory.class,
            YAMLFactory.class,
            JsonSchema.class);

    private EngineJars() {}

    static void sendTo(Channel channel) throws IOException, InterruptedException {
        List<URL> jars = new ArrayList<>();
        for (Class<?> type : ONE_CLASS_OF_EACH) {
            File jar = Which.jarFile(type);
            // In development the plugin's own classes are in a folder.
            if (jar.isFile()) {
                jars.add(jar.toURI().toURL());
            }
        }
        channel.preloadJar(EngineJars.class.getClassLoader(), jars.toArray(new URL[0]));
    }
}
