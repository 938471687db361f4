package io.jenkins.plugins.berth.jenkins.part;

import com.cloudbees.plugins.credentials.common.UsernamePasswordCredentials;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that gives a chart its values. */
@Restricted(NoExternalUse.class)
public final class ValuesArguments {

    public static final Argument<List<String>> FILES = Argument.list("valuesFiles", "Values files");
    public static final Argument<Map<String, Object>> VALUES = Argument.values("values", "Values");
    public static final Argument<Map<String, String>> SECRETS = Argument.pairsWithAnyKey(
                    "secretValues", "Secret values", "path=credentials-id")
            .verbatim()
            .accepting(value -> value instanceof Map<?, ?> nested ? flattened(nested) : value)
            .checkedInFormBy((item, ids) -> CredentialsMenu.check(
                    item,
                    ids.values(),
                    StringCredentials.class,
                    FileCredentials.class,
                    UsernamePasswordCredentials.class));
    public static final Argument<List<String>> SET = Argument.list("set", "Set");
    public static final Argument<List<String>> SET_STRING = Argument.list("setString", "Set as text");
    public static final Argument<List<String>> SET_JSON = Argument.list("setJson", "Set from JSON");
    public static final Argument<List<String>> SET_FILE = Argument.list("setFile", "Set from files");

    /** The title of the folded fields, for a step that adds to them. */
    public static final String MORE = "More values";

    public static final Form FORM = Form.of(FILES, VALUES, SECRETS).fold(MORE, SET, SET_STRING, SET_JSON, SET_FILE);

    private ValuesArguments() {}

    /** All but the {@link #secrets}. */
    public static UserValues.Builder values(Build build) {
        UserValues.Builder all =
                UserValues.builder().wordedFor(build.arguments().face()).literal(build.get(VALUES));
        build.get(FILES).forEach(all::file);
        build.get(SET).forEach(all::set);
        build.get(SET_STRING).forEach(all::setString);
        build.get(SET_JSON).forEach(all::setJson);
        build.get(SET_FILE).forEach(all::setFile);
        return all;
    }

    /** The text of the credentials for each values path. */
    public static Map<String, String> secrets(Build build) throws IOException {
        Map<String, String> secrets = new LinkedHashMap<>();
        for (Map.Entry<String, String> secret : build.get(SECRETS).entrySet()) {
            try {
                secrets.put(
                        secret.getKey(),
                        BuildCredentials.secretOf(BuildCredentials.find(build.run(), secret.getValue())));
            } catch (BerthException e) {
                throw new BerthException(
                        build.arguments().nameOf(SECRETS) + ": " + secret.getKey() + ": " + e.getMessage(), e);
            }
        }
        return secrets;
    }

    /** Turns {@code [database: [password: x]]} into {@code ['database.password': x]}. */
    private static Map<String, @Nullable Object> flattened(Map<?, ?> nested) {
        Map<String, @Nullable Object> paths = new LinkedHashMap<>();
        nested.forEach((key, value) -> {
            if (value instanceof Map<?, ?> inner) {
                flattened(inner).forEach((path, leaf) -> paths.put(key + "." + path, leaf));
            } else {
                paths.put(String.valueOf(key), value);
            }
        });
        return paths;
    }
}
