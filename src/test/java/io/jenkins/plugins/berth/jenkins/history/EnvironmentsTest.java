package io.jenkins.plugins.berth.jenkins.history;

import static io.jenkins.plugins.berth.jenkins.history.Visitor.texts;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.berth.engine.release.history.Results;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.cluster.BerthConfiguration;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.sf.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.kohsuke.stapler.Stapler;

@ExtendWith(SharedJenkins.class)
class EnvironmentsTest {
    @Test
    void configurationAsCodeAndTheFormOrderTheColumns(TestJenkins j, @TempDir Path folder) throws Exception {
        Path code = Files.writeString(
                folder.resolve("jenkins.yaml"),
                """
                unclassified:
                  berth:
                    environments: [red, green]
                    clusters:
                      - {name: eu, environment: green, agentLabel: aws}
                      - {name: us, environment: red}
                """);
        ConfigurationAsCode.get().configure(code.toString());
        FreeStyleProject job = j.createFreeStyleProject();
        for (String cluster : List.of("eu", "us", "asia")) {
            MadeUpBuilds.add(j, job, new ClusterChoice(cluster, "", "", "", ""), Results.deployed(Results.SHOP, 1));
        }
        Visitor visitor = new Visitor(j);
        String board = job.getUrl() + "helm-releases/";
        assertThat(texts(visitor.open(board), "#berth-board thead th"))
                .containsExactly("Application", "red", "green", "asia / prod");
        assertThat(texts(visitor.open("configure"), "textarea[name='_.environments']"))
                .containsExactly("red\ngreen");

        JSONObject form = JSONObject.fromObject("{clusters: {name: 'eu', environment: 'green'}}")
                .element("environments", " us / prod\r\n\r\ngreen\r\n");
        j.executeOnServer(() -> BerthConfiguration.get().configure(Stapler.getCurrentRequest2(), form));

        assertThat(texts(visitor.open(board), "#berth-board thead th"))
                .containsExactly("Application", "us / prod", "green", "asia / prod");
        BerthConfiguration.get().setEnvironments(List.of());
        job.delete();
    }
}
