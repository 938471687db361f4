package io.jenkins.plugins.berth.jenkins.release;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersDefinitionProperty;
import hudson.model.PasswordParameterDefinition;
import hudson.model.Result;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

/** Arguments as people really write them in a Pipeline. */
@ExtendWith(SharedJenkins.class)
class MistakesTest {

    private final TestJenkins j;
    private final Shop shop;

    MistakesTest(TestJenkins j) throws IOException {
        this.j = j;
        shop = new Shop(j);
    }

    @Test
    void aMistakeFailsTheStepByNameAndChangesNothing() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(
                shop.onBuiltInNode(
                        """
                helmLikeInstall(shop)
                for (mistake in [[dryrun: true], [dryRun: 'yes'], [timeout: 30], [valuesFiles: null], [atomic: true],
                                 [secretValues: [db: [password: 'nope']]], [values: [a: [b: currentBuild]]]]) {
                  try { helmLikeInstall(shop + mistake) } catch (hudson.AbortException e) { echo "refused: ${e.message}" }
                }
                try { uninstallRelease(release + [namespce: 'prod']) } catch (hudson.AbortException e) { echo "refused: ${e.message}" }
                """));

        assertThat(JenkinsRule.getLog(build))
                .contains(
                        "refused: helmLikeInstall has no argument dryrun; did you mean dryRun?",
                        "refused: dryRun must be true or false",
                        "refused: timeout must be a duration with a unit, such as 90s or 5m",
                        "refused: valuesFiles is empty",
                        "refused: helmLikeInstall has no argument atomic; it takes caCertificate, chart, ",
                        "refused: secretValues: db.password: no credentials with the ID \"nope\"",
                        "refused: values: a.b must be a string, a number",
                        "refused: uninstallRelease has no argument namespce; did you mean namespace?");
        assertThat(shop.history()).containsExactly("shop 1 deployed");
    }

    @Test
    void aSchemaErrorInASecretValueDoesNotBlameTheChart() throws Exception {
        WorkflowJob job = shop.onBuiltInNode(
                """
                writeFile file: 'shop/values.schema.json', text: '{"properties": {"message": {"minLength": 30}}}'
                helmLikeInstall(shop + [secretValues: [message: '%s']])
                """
                        .formatted(j.secretText("much-too-short")));

        assertThat(JenkinsRule.getLog(j.buildAndAssertStatus(Result.FAILURE, job)))
                .contains("secret value")
                .doesNotContain("values.yaml", "much-too-short");
    }

    @Test
    void aRollbackSaysWhereItWentWhateverItsDescription() throws Exception {
        WorkflowRun build = j.buildAndAssertSuccess(
                shop.onBuiltInNode(
                        """
                for (message in ['a', 'b', 'c']) { helmLikeInstall(shop + [values: [message: message]]) }
                rollbackRelease(release + [description: 'oops'])
                """));

        j.assertLogContains("/shop to revision 2, as revision 4", build);
    }

    @Test
    void aPasswordParameterIsDeployedButNeverShownOrSaved() throws Exception {
        String password = "typed-into-a-parameter";
        WorkflowJob job = shop.onAgent(
                """
                try { helmLikeInstall(shop + [values: [message: params.PW], historyMax: params.PW]) } catch (e) { echo e.message }
                try { helmLikeInstall(shop + [name: "_${env.PW}"]) } catch (e) { echo e.message }
                helmLikeInstall(shop + [values: [message: params.PW, version: 1.30]])
                """);
        job.addProperty(new ParametersDefinitionProperty(new PasswordParameterDefinition("PW", password, "")));

        WorkflowRun build = j.buildAndAssertSuccess(job);

        assertThat(shop.settings()).containsEntry("message", password);
        assertThat(JenkinsRule.getLog(build))
                .contains(
                        "historyMax must be a whole number of 0 or more, not a password", "name: invalid release name")
                .contains("Warning: values: 1.30 is a number, which the chart sees as 1.3", "The shop says: ");
        assertThat(TestJenkins.everythingSavedOf(build)).doesNotContain(password);
    }
}
