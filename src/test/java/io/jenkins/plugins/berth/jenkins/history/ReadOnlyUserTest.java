package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Item;
import hudson.model.Result;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

@ExtendWith(SharedJenkins.class)
class ReadOnlyUserTest {
    private static final String TEMPLATE =
            """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: spelt}
            data:
              json: {{ dict "user" "shop" "password" .Values.password | toJson | quote }}
              html: {{ html .Values.password | quote }}
              base32: {{ b32enc .Values.password | quote }}
              folded: |
                {{- dict "phrase" .Values.phrase | toYaml | nindent 4 }}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              name: talk
              annotations:
                helm.sh/hook: pre-install,pre-upgrade
                sandbox.berth.jenkins.io/log: {{ print "using " (b32enc .Values.password) " " .Values.greeting | quote }}
            spec:
              restartPolicy: Never
              containers: [{name: talk, image: shop}]
            {{ if .Values.refuse }}{{ fail (print "not " (b32enc .Values.password) " " .Values.greeting) }}{{ end }}
            """;

    private final TestJenkins j;

    ReadOnlyUserTest(TestJenkins j) {
        this.j = j;
    }

    @Test
    void findsNoSecretHoweverTheChartSpellsItAndNoEscapeOfTheCharts() throws Exception {
        Storefront shop = new Storefront(j);
        j.jenkins.getWorkspaceFor(shop.job).child("shop/templates/spelt.yaml").write(TEMPLATE, "UTF-8");
        String phrase = j.secretText("correct horse battery staple with twelve further words that carry it"
                + " well beyond the eightieth column");
        WorkflowRun build = shop.run(
                Result.FAILURE,
                """
                def secretly = { id, more ->
                    shop + [secretValues: [password: id, phrase: '%s'], values: [greeting: 'hi\\u001b[2K'] + more]
                }
                helmLikeInstall(secretly('%s', [:]))
                def second = '%s'
                echo "${planRelease(secretly(second, [:])).summary}"
                helmLikeInstall(secretly(second, [:]))
                helmLikeInstall(secretly(second, [refuse: true]))
                """
                        .formatted(phrase, j.secretText("Summer&Sun2024"), j.secretText("Winter&Snow1999")));
        j.assertLogContains("not ****", build);
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .to("reader"));

        Visitor reader = new Visitor(j, "reader");
        String release = shop.releaseAddress();
        List<String> pages = new ArrayList<>(List.of(
                build.getUrl(),
                build.getUrl() + "api/json?depth=3",
                release,
                release + "changes?from=" + shop.idOf(1) + "&to=" + shop.idOf(2)));
        for (int revision : List.of(1, 2)) {
            String report = shop.revision(revision).reportAddress();
            Stream.of("", "api/json", "diff.txt", "manifest.txt").forEach(page -> pages.add(report + page));
        }
        String log = reader.get(build.getUrl() + "consoleText").getContentAsString();
        StringBuilder shown = new StringBuilder(log);
        for (String page : pages) {
            assertThat(reader.get(page).getStatusCode()).as(page).isEqualTo(200);
            shown.append(reader.get(page).getContentAsString());
        }

        assertThat(log).contains("using **** hi\\u001b[2K", "The shop says: hi\\u001b[2K", "not **** hi\\u001b[2K");
        assertThat(log).doesNotContain("\u001b");
        assertThat(shown + TestJenkins.everythingSavedOf(build))
                .contains("{\"password\":\"****\",\"user\":\"shop\"}")
                .doesNotContain("Sun2024", "Snow1999", "KN2W23LF", "K5UW45DF", "horse", "twelve", "eightieth");
    }
}
