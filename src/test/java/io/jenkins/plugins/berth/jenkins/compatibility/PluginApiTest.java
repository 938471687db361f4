package io.jenkins.plugins.berth.jenkins.compatibility;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.model.Descriptor;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.testing.Promises;
import io.jenkins.plugins.berth.testing.PublicClasses;
import java.util.stream.Stream;
import org.jenkinsci.plugins.structs.SymbolLookup;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.kohsuke.accmod.Restricted;

/** No public class or member, step or argument of a released version disappears. */
@ExtendWith(SharedJenkins.class)
class PluginApiTest {
    private static final String PLUGIN = "io.jenkins.plugins.berth.jenkins.";
    private static final String STEPS = "steps.txt";

    @Test
    void publicClassesStay() throws Exception {
        Promises.assertKept(
                "plugin-classes.txt",
                PublicClasses.beside(BerthConfiguration.class).stream()
                        .filter(type -> type.getName().startsWith(PLUGIN) && !isForJenkinsAlone(type))
                        .flatMap(PublicClasses::describe));
    }

    @Test
    void stepsAndTheirArgumentsStay(TestJenkins j) throws Exception {
        Promises.assertKept(STEPS, steps(j));
    }

    @Test
    void aMissingArgumentIsNamed(TestJenkins j) {
        Stream<String> without = steps(j).filter(line -> !line.equals("uninstallRelease: keepHistory"));

        assertThatThrownBy(() -> Promises.assertKept(STEPS, without))
                .hasMessageContaining("uninstallRelease: keepHistory");
    }

    private static boolean isForJenkinsAlone(Class<?> type) {
        return type.isAnnotationPresent(Restricted.class)
                || (Descriptor.class.isAssignableFrom(type) && type != BerthConfiguration.class)
                || (type.getEnclosingClass() != null && isForJenkinsAlone(type.getEnclosingClass()));
    }

    private static Stream<String> steps(TestJenkins j) {
        return j.jenkins.getExtensionList(Descriptor.class).stream()
                .filter(descriptor -> descriptor.clazz.getName().startsWith(PLUGIN))
                .flatMap(PluginApiTest::describe);
    }

    private static Stream<String> describe(Descriptor<?> descriptor) {
        if (!(descriptor instanceof StepDescriptor step)) {
            return SymbolLookup.getSymbolValue(descriptor).stream().map(symbol -> "symbol " + symbol);
        }
        Stream<String> arguments = DescribableModel.of(step.clazz).getParameters().stream()
                .flatMap(argument -> argument.isRequired()
                        ? Stream.of(argument.getName())
                        : Stream.of(argument.getName(), argument.getName() + " is optional"));
        return Stream.concat(
                        Stream.of(step.takesImplicitBlockArgument() ? "takes a block" : "takes no block"), arguments)
                .map(fact -> step.getFunctionName() + ": " + fact);
    }
}
