package io.jenkins.plugins.berth.jenkins.argument;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.AbortException;
import hudson.model.Descriptor;
import hudson.model.FreeStyleProject;
import hudson.model.Items;
import hudson.model.TaskListener;
import hudson.tasks.Builder;
import hudson.util.Secret;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.kohsuke.stapler.StaplerRequest2;

/** The rules that hold for every step of the plugin, including any that is added. */
@ExtendWith(SharedJenkins.class)
class EveryStepTest {

    private static final String SECRET = "s3cr3t-value";
    private static final List<String> UNTIDY = List.of(
            "z: 1.30 # pinned\n\ta: 01234\n---\nb: [",
            "\n# first\nz: 1.30\na: 01234\n---\nb: 2\n",
            "database.password: shop-db",
            "31717",
            " $MEMBERS ",
            "{\"a\": 1}",
            "[1, 2]",
            "\"quoted\"",
            "null",
            "<b>&amp;</textarea> pa$$word ☃");

    private final TestJenkins j;

    EveryStepTest(TestJenkins j) {
        this.j = j;
    }

    @Test
    void everyArgumentIsDeclaredOnceWithASetterAndHelp() throws IOException {
        for (DeclaredStepDescriptor step : Samples.steps()) {
            DescribableModel<?> model = DescribableModel.of(step.clazz);
            assertThat(model.getHelp()).as(step.getFunctionName()).isNotBlank();
            assertThat(step.form().arguments().stream().map(Argument::name))
                    .as(step.getFunctionName())
                    .containsExactlyInAnyOrderElementsOf(model.getParameters().stream()
                            .map(DescribableParameter::getName)
                            .toList());
            assertThat(step.form().arguments().stream().map(Argument::label)).doesNotHaveDuplicates();
            for (DescribableParameter parameter : model.getParameters()) {
                String name = step.getFunctionName() + " " + parameter.getName();
                assertThat(parameter.getHelp()).as("the help of " + name).isNotBlank();
                ArgumentType<?> type =
                        step.form().find(parameter.getName()).orElseThrow().type();
                if (type instanceof ListType || type instanceof PairsType || type instanceof ValuesType) {
                    assertThat(parameter.getErasedType())
                            .as("a declarative Pipeline can give a string to " + name)
                            .isEqualTo(Object.class);
                }
            }
        }
    }

    @Test
    void everyRemedyNamesARealArgumentAndItsRealLabel() {
        for (UserOption option : UserOption.values()) {
            String name = option.nameIn(Face.PIPELINE).replaceFirst(":.*", "");
            if (!name.isEmpty() && !option.nameIn(Face.FORM).isEmpty()) {
                assertThat(Samples.steps().stream().flatMap(step -> step.form().find(name).stream()))
                        .as(option.name())
                        .map(argument -> '"' + argument.label() + '"')
                        .contains(option.nameIn(Face.FORM));
            }
        }
    }

    @Test
    void theHierarchyGetsNoDeeper() {
        for (DeclaredStepDescriptor step : Samples.steps()) {
            assertThat(Stream.<Class<?>>iterate(step.clazz, type -> type != Step.class, Class::getSuperclass))
                    .hasSizeLessThanOrEqualTo(7);
        }
    }

    @Test
    void anUnknownArgumentIsRefusedWithTheNearOne() {
        for (DeclaredStepDescriptor step : Samples.steps()) {
            for (Argument<?> argument : step.form().arguments()) {
                String shouted = argument.name().toUpperCase(Locale.ROOT);
                assertThatThrownBy(() -> step.newInstance(Map.of(shouted, SECRET)))
                        .isInstanceOf(AbortException.class)
                        .hasMessage(
                                "%s has no argument %s; did you mean %s?",
                                step.getFunctionName(), shouted, argument.name());
            }
        }
    }

    @Test
    void anyGroovyValueIsTakenOrRefusedByTheArgumentsNameWithoutBeingQuoted() {
        Secret password = Secret.fromString(SECRET);
        List<Object> values = Arrays.asList(
                null,
                "",
                19,
                new BigDecimal("1.30"),
                true,
                password,
                new Object(),
                new String[] {"a"},
                List.of("a", "b"),
                List.of(List.of(SECRET)),
                List.of(password),
                Arrays.asList("a", null),
                Map.of(1, 2),
                Map.of("a", List.of(SECRET)),
                Map.of("a", password),
                Map.of("a", new StringBuilder("b")));
        for (DeclaredStepDescriptor step : Samples.steps()) {
            for (Argument<?> argument : step.form().arguments()) {
                for (Object value : values) {
                    try {
                        Step made = step.newInstance(Collections.singletonMap(argument.name(), value));
                        assertThat(Saved.in(made, argument).text()).doesNotContain("Password");
                    } catch (AbortException e) {
                        assertThat(e.getMessage()).startsWith(argument.name()).doesNotContain(SECRET, "Exception");
                    }
                }
            }
        }
    }

    @Test
    void aFlagIsNeverGuessed() {
        for (DeclaredStepDescriptor step : Samples.steps()) {
            step.form().arguments().stream()
                    .filter(argument -> argument.type() instanceof FlagType)
                    .forEach(flag -> assertThatThrownBy(() -> step.newInstance(Map.of(flag.name(), "yes")))
                            .hasMessage(flag.name() + " must be true or false"));
        }
    }

    @Test
    void aSavedStepWithoutAnyFieldHasItsDefaults() {
        for (DeclaredStepDescriptor step : Samples.steps()) {
            Step loaded = (Step) Items.XSTREAM2.fromXML("<" + step.clazz.getName() + "/>");

            assertThat(step.fieldsOf(loaded)).isEqualTo(step.fieldsOf(null));
        }
    }

    @Test
    void everyFieldKeepsWhateverIsTyped() {
        for (DeclaredStepDescriptor step : Samples.steps()) {
            for (String text : UNTIDY) {
                Map<String, Object> typed = new TreeMap<>(step.fieldsOf(null));
                typed.replaceAll((name, initial) -> initial instanceof Boolean on ? (Object) !on : text);

                // As a browser sends it.
                Step saved = step.newInstance((StaplerRequest2) null, JSONObject.fromObject(Json.write(typed)));

                Step loaded = (Step) Items.XSTREAM2.fromXML(Items.XSTREAM2.toXML(saved));
                assertThat(step.fieldsOf(loaded)).as(step.getFunctionName()).isEqualTo(typed);
            }
        }
    }

    @Test
    void aJobsFormShowsAndSavesEveryFreestyleStepUnchanged() throws Exception {
        Samples samples = new Samples(14);
        int saved = 0;
        for (Descriptor<Builder> builder : Builder.all()) {
            if (builder instanceof StepBuilder.BuilderDescriptor twin) {
                // A job for each, since the test harness's server takes only so many fields in one form.
                FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
                DeclaredStepDescriptor step = (DeclaredStepDescriptor) twin.getStepDescriptor();
                JSONObject untidy = samples.form(step);
                step.form().arguments().stream()
                        .filter(argument -> argument.control().startsWith("text"))
                        .forEach(argument -> untidy.put(
                                argument.name(), UNTIDY.get(argument.control().equals("textarea") ? 1 : 4)));
                for (JSONObject form : List.of(new JSONObject(), samples.form(step), untidy)) {
                    job.getBuildersList()
                            .add(DescribableModel.of(twin.clazz)
                                    .instantiate(
                                            Map.of("step", step.newInstance((StaplerRequest2) null, form)),
                                            TaskListener.NULL));
                }
                List<Map<String, Object>> before = fieldsOf(job);

                j.configRoundtrip(job);
                job.doReload();

                assertThat(fieldsOf(job)).isEqualTo(before);
                saved += before.size();
            }
        }
        assertThat(saved).isGreaterThanOrEqualTo(15);
    }

    @Test
    void everyFieldIsCheckedInlineWithoutAnErrorPage() throws Exception {
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        for (DeclaredStepDescriptor step : Samples.steps()) {
            for (Argument<?> argument : step.form().arguments()) {
                for (String text : UNTIDY) {
                    assertThat(InlineCheck.of(argument, text, job).renderHtml()).doesNotContain("<b>", "Exception");
                }
            }
        }
    }

    private static List<Map<String, Object>> fieldsOf(FreeStyleProject job) {
        return job.getBuilders().stream()
                .map(builder -> ((StepBuilder) builder).getStep())
                .map(step -> ((DeclaredStepDescriptor) step.getDescriptor()).fieldsOf(step))
                .toList();
    }
}
