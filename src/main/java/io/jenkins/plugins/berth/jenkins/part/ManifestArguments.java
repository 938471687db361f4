package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsRequest;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.util.List;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that names plain manifests or a kustomization. */
@Restricted(NoExternalUse.class)
public final class ManifestArguments {
    public static final Argument<List<String>> FILES = Argument.list("files", "Manifests");
    public static final Argument<Boolean> RECURSIVE = Argument.flag("recursive", "Read directories recursively");
    public static final Argument<String> KUSTOMIZATION = Argument.text("kustomization", "Kustomization");
    public static final Argument<Map<String, String>> IMAGES = Argument.pairs("images", "Images", "name=image");
    public static final Argument<Map<String, String>> VARIABLES =
            Argument.pairs("variables", "Variables", "NAME=value");

    public static final Form FORM = Form.of(FILES, RECURSIVE, KUSTOMIZATION, IMAGES, VARIABLES);

    private ManifestArguments() {}

    public static ManifestsRequest request(Build build) {
        ManifestsRequest.Builder request =
                ManifestsRequest.builder().recursive(build.get(RECURSIVE)).kustomization(build.get(KUSTOMIZATION));
        build.get(FILES).forEach(request::file);
        build.get(IMAGES).forEach(request::image);
        build.get(VARIABLES).forEach(request::variable);
        return request.build();
    }
}
