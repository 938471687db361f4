package io.jenkins.plugins.berth.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageErrorsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            delete --purge shop                      | --keep-history
            install --name shop ./shop               | the release's name is the first argument
            upgrade shop ./shop --timeout 300        | write 300s
            list --tiller-namespace=kube-system      | no Tiller
            init --client-only                       | nothing to set up
            diff upgrade shop ./shop -f prod.yaml    | berth plan NAME CHART
            search nginx                             | berth search repo KEYWORD
            search hub nginx                         | Artifact Hub
            inspect ./shop                           | berth show all CHART
            plugin install https://example.org       | runs no plugins
            repo add a https://example.org --no-update | --force-update
            lnit ./shop                              | there is no "berth lnit"; did you mean lint?
            pull db --pasword hunter2                | has no flag --pasword; did you mean --password?
            env a b                                  | "b" is an argument too many
            """)
    void aLineThatCannotRunSaysWhatToUse(String line, String advice) {
        assertThat(new Terminal().run((Object[]) line.split(" ")).failed())
                .contains(advice)
                .doesNotContain("hunter2", "Unmatched");
    }

    @Test
    void theVersionFlagAloneIsTheShortVersion() {
        assertThat(new Terminal().run("--version").succeeded()).startsWith("v4.2.0+berth.");
    }
}
