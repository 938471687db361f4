package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.chart.manifests.PostRenderRequest;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that changes the rendered objects. */
@Restricted(NoExternalUse.class)
public final class PostRenderArguments {
    /** YAML, which a Pipeline may give as lists and maps. */
    public static final Argument<String> PATCHES =
            Argument.document("patches", "Patches").accepting(PostRenderArguments::asYaml);

    public static final Argument<String> PROGRAM = Argument.text("postRenderer", "Post-renderer");
    public static final Argument<List<String>> ARGUMENTS =
            Argument.list("postRendererArgs", "Arguments of the post-renderer");

    public static final Form FORM = Form.of().fold("Patches and post-renderer", PATCHES, PROGRAM, ARGUMENTS);

    private PostRenderArguments() {}

    public static PostRenderRequest request(Build build) {
        PostRenderRequest.Builder request =
                PostRenderRequest.builder().program(build.get(PROGRAM), build.get(ARGUMENTS));
        for (Object document :
                Yaml.readDocuments(build.get(PATCHES), build.arguments().nameOf(PATCHES))) {
            for (Tree item : document instanceof List ? Tree.of(document).items() : List.of(Tree.of(document))) {
                request.patch(item.value() instanceof Map ? item.map() : Map.of("path", item.text()));
            }
        }
        return request.build();
    }

    private static Object asYaml(Object given) {
        if (!(given instanceof Map || given instanceof Collection)) {
            return given;
        }
        LoadedValues plain =
                UserValues.builder().literal(Map.of("patches", given)).build().load(Path.of(""));
        return Yaml.writePretty(plain.values().get("patches"));
    }
}
