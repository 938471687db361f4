package io.jenkins.plugins.berth.jenkins;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Descriptor;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.kohsuke.stapler.MetaClassLoader;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.jelly.JellyClassLoaderTearOff;
import org.kohsuke.stapler.verb.POST;

/** Rules for all of the plugin's views and form endpoints. */
@ExtendWith(SharedJenkins.class)
class ViewsTest {
    @Test
    void everyViewCompilesEscapesByDefaultAndHasNoInlineScript(TestJenkins j) throws Exception {
        JellyClassLoaderTearOff jelly =
                new MetaClassLoader(getClass().getClassLoader()).loadTearOff(JellyClassLoaderTearOff.class);
        List<Path> views;
        try (Stream<Path> files = Files.walk(Path.of("src/main/resources"))) {
            views = files.filter(file -> file.toString().endsWith(".jelly")).toList();
        }

        assertThat(views).isNotEmpty().allSatisfy(view -> assertThat(Files.readString(view))
                .containsPattern("<\\?jelly escape-by-default=.true.\\?>")
                .doesNotContainPattern("<script(?![^>]*\\ssrc=)|\\son[a-z]+=\"|javascript:"));
        // Tag libraries are found through the current request.
        j.executeOnServer(() -> assertThat(views).allSatisfy(view -> assertThat(
                        jelly.createContext().compileScript(view.toUri().toURL()))
                .isNotNull()));
    }

    @Test
    void everyFormCheckAndMenuNeedsAPost(TestJenkins j) {
        List<Method> endpoints = j.jenkins.getExtensionList(Descriptor.class).stream()
                .flatMap(descriptor -> Stream.of(descriptor.getClass().getMethods()))
                .filter(method -> method.getDeclaringClass()
                        .getName()
                        .startsWith(getClass().getPackageName()))
                .filter(method -> method.getName().matches("do(Check|Fill|Test|Dynamic).*"))
                .toList();

        assertThat(endpoints)
                .isNotEmpty()
                .allMatch(method ->
                        method.isAnnotationPresent(POST.class) || method.isAnnotationPresent(RequirePOST.class));
    }
}
